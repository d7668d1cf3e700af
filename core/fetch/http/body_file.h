#pragma once

#include <batchfetch/problem.h>

#include <QFile>

#include <optional>

namespace batchfetch {

/// Streams one body to disk. The file gets its real name only when it is whole.
class BodyFile {
public:
    explicit BodyFile(const QString &path);
    ~BodyFile();
    Q_DISABLE_COPY_MOVE(BodyFile)

    void write(QByteArrayView data);
    /// The file's path, or why there is none.
    Fallible<QString> commit();

private:
    void fail(const QString &reason);

    QString m_path;
    QFile m_partial;
    QString m_error;
};

/// The row's number, then as much of the URL's last segment as is safe on any file system.
QString bodyFileName(qsizetype index, QStringView pathAndQuery);

/// Creates the folder if need be, and proves that it can be written to.
std::optional<Problem> prepareBodyDirectory(const QString &directory);

} // namespace batchfetch
