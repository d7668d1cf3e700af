#pragma once

#include <QFileDevice>

namespace batchfetch {

// When a disk fills, Qt reports the write that fitted in part as a short one or as "Unknown error", and
// learns the reason only from the next. After a failure of these two, the device has the reason.

[[nodiscard]] bool writeAll(QIODevice &device, QByteArrayView bytes);
/// Hands what a file has buffered to the system. Other devices have nothing to do.
[[nodiscard]] bool flushAll(QIODevice &device);

/// The end of a sentence such as "Cannot write to x: ".
QString whyWritingFailed(const QFileDevice &file);

} // namespace batchfetch
