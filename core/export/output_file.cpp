#include "export/output_file.h"

#include "base/text.h"
#include "base/writing.h"
#include "system/streams.h"

#include <QCryptographicHash>
#include <QDir>

#include <filesystem>

namespace batchfetch {
namespace {

/// The name is the same in every run, and its length does not depend on the target.
QString temporaryNameFor(const QString &target)
{
    const QByteArray hash =
        QCryptographicHash::hash(target.toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
    return QLatin1String(".batchfetch-") + QLatin1String(hash);
}

} // namespace

std::optional<Problem> OutputFile::open(IfNew ifNew)
{
    const QFileInfo given(m_path);
    if (given.isFile() && !given.isWritable())
        return Problem{Text::tr("it is read-only")};
    if ((!given.exists() || given.isFile()) && !namesADescriptor(m_path)) {
        const QString linked = given.exists() ? given.canonicalFilePath() : given.symLinkTarget();
        m_target = linked.isEmpty() ? given.absoluteFilePath() : linked;
        // This is done for a new file too, because it takes the lock and cleans up after a killed writer.
        if (auto problem = openHidden(); problem || given.exists() || ifNew == IfNew::Hidden)
            return problem;
        m_file.remove();
        m_isHidden = false;
    }
    m_file.setFileName(m_path);
    return m_file.open(QIODevice::WriteOnly) ? std::nullopt : std::optional(Problem{m_file.errorString()});
}

std::optional<Problem> OutputFile::openHidden()
{
    const QFileInfo target(m_target);
    const bool isBeside = !target.exists() || QFileInfo(target.path()).isWritable();
    const QString hidden = isBeside ? target.dir().filePath(temporaryNameFor(target.fileName()))
                                    : QDir::temp().filePath(temporaryNameFor(m_target));
    auto lock = std::make_unique<QLockFile>(hidden + QLatin1String(".lock"));
    // Every lock file now looks stale, so only the operating system's lock on it counts.
    lock->setStaleLockTime(1);
    if (!lock->tryLock(0) && lock->error() == QLockFile::LockFailedError)
        return Problem{Text::tr("another run is writing it")};

    m_file.setFileName(hidden + QLatin1String(".part"));
    m_file.remove();
    const QIODevice::OpenMode mode = QIODevice::WriteOnly | QIODevice::NewOnly;
    if (!(target.exists() ? m_file.open(mode, QFile::ReadOwner | QFile::WriteOwner) : m_file.open(mode)))
        return Problem{m_file.errorString()};
    m_lock = std::move(lock);
    m_isHidden = true;
    return std::nullopt;
}

std::optional<Problem> OutputFile::commit()
{
    if (!flushAll(m_file))
        return Problem{whyWritingFailed(m_file)};
    if (!m_isHidden) {
        discard();
        return std::nullopt;
    }
    if (!syncToDisk(m_file.handle()))
        return Problem{qt_error_string()};
    if (QFileInfo::exists(m_target))
        m_file.setPermissions(QFile::permissions(m_target));
    m_file.close();
    std::error_code error;
    std::filesystem::rename(m_file.fileName().toStdU16String(), m_target.toStdU16String(), error);
    // A file that is mounted into a container, or is in a read-only folder, can only be overwritten.
    auto problem = error ? copyOverTarget() : std::nullopt;
    discard();
    return problem;
}

std::optional<Problem> OutputFile::copyOverTarget()
{
    QFile target(m_target);
    if (!m_file.open(QIODevice::ReadOnly) || !target.open(QIODevice::WriteOnly))
        return Problem{m_file.isOpen() ? target.errorString() : m_file.errorString()};
    while (!m_file.atEnd()) {
        const QByteArray piece = m_file.read(qint64{1024} * 1024);
        if (piece.isEmpty() || !writeAll(target, piece))
            return Problem{piece.isEmpty() ? m_file.errorString() : whyWritingFailed(target)};
    }
    return flushAll(target) ? std::nullopt : std::optional(Problem{whyWritingFailed(target)});
}

void OutputFile::discard()
{
    if (std::exchange(m_isHidden, false))
        QFile::remove(m_file.fileName());
    m_lock.reset();
}

} // namespace batchfetch
