#pragma once

#include <batchfetch/problem.h>

#include <QFile>

#include <optional>

namespace batchfetch {

/// Writes one body to a temporary name, and renames the file when it is complete. If it is destroyed before
/// commit(), it leaves no file. The constructor does not touch the disk.
class BodyFile {
public:
    explicit BodyFile(const QString &path) : m_path(path), m_partial(path + QLatin1String("~part")) {}
    ~BodyFile() { discard(); }
    Q_DISABLE_COPY_MOVE(BodyFile)

    void open();
    void write(QByteArrayView data);
    void commit();
    void discard();
    /// After commit(), returns the file's path or the reason why there is no file, as the end of a sentence.
    [[nodiscard]] Fallible<QString> result() const;

private:
    void fail(const QString &reason);

    QString m_path;
    QFile m_partial;
    std::optional<QString> m_error;
};

/// Returns the row's number followed by the name in the Content-Disposition header, or else by the URL's last
/// path segment. The name is made safe for any file system.
QString bodyFileName(qsizetype index, QStringView pathAndQuery, const QByteArray &disposition = {});

/// Creates the folder if it is missing, and checks that it is writable.
std::optional<Problem> prepareBodyDirectory(const QString &directory);

} // namespace batchfetch
