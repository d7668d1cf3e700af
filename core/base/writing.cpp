#include "base/writing.h"

#include "base/text.h"

#include <tuple>

namespace batchfetch {

bool writeAll(QIODevice &device, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const qint64 written = device.write(bytes.data(), bytes.size());
        if (written <= 0) {
            std::ignore = flushAll(device);
            return false;
        }
        bytes = bytes.sliced(written);
    }
    return true;
}

bool flushAll(QIODevice &device)
{
    auto *file = qobject_cast<QFileDevice *>(&device);
    if (!file || file->flush())
        return true;
    return file->flush();
}

QString whyFailed(const QIODevice &device)
{
    // Windows ends its messages with a full stop.
    const QString reason = device.errorString().trimmed();
    return reason.endsWith(u'.') ? reason.chopped(1) : reason;
}

QString whyWritingFailed(const QFileDevice &file)
{
    // open() reports the same error code when there are too many open files.
    const bool full = file.isOpen() && file.error() == QFileDevice::ResourceError;
    return full ? diskIsFull(whyFailed(file)) : whyFailed(file);
}

QString whyNameIsForbidden(const QString &shownPath)
{
    return Text::tr("Cannot write to %1: on Windows, a file's name cannot contain any of < > : \" | ? *.")
        .arg(shownPath);
}

} // namespace batchfetch
