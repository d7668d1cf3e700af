#pragma once

#include <QFileDevice>

namespace batchfetch {

// When a disk fills, Qt reports a partial write as a short write or as "Unknown error", and learns the reason
// only from the next write. After one of these two functions fails, the device has the real reason.

[[nodiscard]] bool writeAll(QIODevice &device, QByteArrayView bytes);
/// Flushes a file's buffer to the system. It does nothing for other devices.
[[nodiscard]] bool flushAll(QIODevice &device);

// The next two functions return the end of a sentence such as "Cannot write to x: ".

QString whyFailed(const QIODevice &device);
QString whyWritingFailed(const QFileDevice &file);

/// Returns a whole sentence.
QString whyNameIsForbidden(const QString &shownPath);

} // namespace batchfetch
