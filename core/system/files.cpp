#include "system/files.h"

#include <QFileInfo>

#include <cerrno>
#include <unistd.h>

namespace batchfetch {

bool syncToDisk(int descriptor)
{
    // Some file systems have no such call.
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool namesADescriptor(const QString &path)
{
    constexpr int mostLinks = 40;
    QFileInfo step(path);
    for (int links = 0; links < mostLinks; ++links) {
        const QString folder = QFileInfo(step.absolutePath()).canonicalFilePath();
        if (folder == u"/dev/fd" || folder.startsWith(u"/proc/"))
            return true;
        if (!step.isSymbolicLink())
            break;
        step.setFile(step.symLinkTarget());
    }
    return false;
}

} // namespace batchfetch
