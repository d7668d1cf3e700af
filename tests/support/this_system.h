#pragma once

#include <QOperatingSystemVersion>
#include <QProcess>
#include <QTest>

#define SKIP_ON_WINDOWS(reason)                                                                              \
    do {                                                                                                     \
        if (batchfetch::test::isWindows)                                                                     \
            QSKIP(reason);                                                                                   \
    } while (false)

#define NEEDS_FILE_SIZE_LIMIT                                                                                \
    SKIP_ON_WINDOWS("Windows has no limit on a file's size, which plays a full disk.")

namespace batchfetch::test {

constexpr bool isWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

/// While it lives, no file can grow past `bytes`. As on a disk that fills, the write that crosses the limit
/// succeeds in part, and the next one fails.
class FileSizeLimit {
public:
    explicit FileSizeLimit(qint64 bytes) : m_before(exchangeLimit(bytes)) {}
    ~FileSizeLimit() { exchangeLimit(m_before); }
    Q_DISABLE_COPY_MOVE(FileSizeLimit)

private:
    static quint64 exchangeLimit(quint64 bytes);

    quint64 m_before;
};

/// Whether other users are kept from reading the file.
bool isPrivate(const QString &path);

/// Starts a program so that askToStop() can reach it.
void startStoppable(QProcess &process, const QString &program, const QStringList &arguments);
/// Sends SIGTERM, or on Windows Ctrl+C.
void askToStop(QProcess &process);

/// Makes a program in `folder` that joins a browser's DevTools pipe to a port on loopback, and returns its
/// path.
QString makeBrowserRelay(const QString &folder, quint16 port);

} // namespace batchfetch::test
