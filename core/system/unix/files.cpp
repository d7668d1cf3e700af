#include "system/files.h"

#include <QFileInfo>

#include <cerrno>
#include <filesystem>

#include <unistd.h>

namespace batchfetch {

bool isSameFile(const QString &one, const QString &other)
{
    std::error_code absent;
    return QFileInfo(one).isFile() &&
           std::filesystem::equivalent(one.toStdU16String(), other.toStdU16String(), absent);
}

bool isSamePath(const QString &one, const QString &other)
{
    const auto resolved = [](const QString &path) {
        std::error_code ignored;
        return std::filesystem::weakly_canonical(QFileInfo(path).absoluteFilePath().toStdU16String(),
                                                 ignored);
    };
    return resolved(one) == resolved(other) || isSameFile(one, other);
}

QString realPathOf(const QString &path)
{
    return QFileInfo(path).canonicalFilePath();
}

QString streamNamedBy(const QString &path)
{
    constexpr int maxLinks = 40;
    QFileInfo step(path);
    for (int links = 0; links < maxLinks; ++links) {
        const QString folder = QFileInfo(step.absolutePath()).canonicalFilePath();
        if (folder == u"/dev/fd" || folder.startsWith(u"/proc/"))
            return path;
        if (!step.isSymbolicLink())
            break;
        step.setFile(step.symLinkTarget());
    }
    return {};
}

bool hasForbiddenName(const QString & /*path*/)
{
    return false;
}

bool mayNameAnotherComputer(const QString & /*path*/)
{
    return false;
}

bool isOwnFolder(const QString &path)
{
    const QFileInfo folder(path);
    return folder.isDir() && !folder.isSymLink() && folder.ownerId() == geteuid();
}

bool isHeldOpen(const QString & /*path*/)
{
    return false;
}

bool removeFile(const QString &path)
{
    return QFile::remove(path) || !QFileInfo::exists(path);
}

void makePrivate(const QString &path)
{
    const QFile::Permissions ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
    QFile::setPermissions(path, QFileInfo(path).isDir() ? ownerOnly | QFile::ExeOwner : ownerOnly);
}

bool copyPermissions(const QString &from, const QString &to)
{
    if (QFileInfo::exists(from))
        QFile::setPermissions(to, QFile::permissions(from));
    // The owner of a file may always change them.
    return true;
}

bool syncToDisk(int descriptor)
{
    // Some file systems do not support fsync().
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

} // namespace batchfetch
