#include "export/output_file.h"

#include "base/text.h"
#include "base/writing.h"
#include "system/files.h"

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

/// QFile::rename() would refuse a target that exists.
bool renameOver(const QString &from, const QString &to)
{
    std::error_code error;
    std::filesystem::rename(from.toStdU16String(), to.toStdU16String(), error);
    return !error;
}

} // namespace

std::optional<Problem> OutputFile::open(IfNew ifNew)
{
    const QFileInfo given(m_path);
    const QString stream = streamNamedBy(m_path);
    if (given.isFile() && !given.isWritable())
        return Problem{Text::tr("it is read-only")};
    if ((!given.exists() || given.isFile()) && stream.isEmpty()) {
        const QString linked = given.exists() ? given.canonicalFilePath() : given.symLinkTarget();
        m_target = linked.isEmpty() ? given.absoluteFilePath() : linked;
        // This is done for a new file too, because it takes the lock and cleans up after a killed writer.
        if (auto problem = openHidden(); problem || given.exists() || ifNew == IfNew::Hidden)
            return problem;
        m_file.remove();
        m_isHidden = false;
    }
    m_file.setFileName(stream.isEmpty() ? m_path : stream);
    return m_file.open(QIODevice::WriteOnly) ? std::nullopt : std::optional(Problem{whyFailed(m_file)});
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
        return Problem{whyFailed(m_file)};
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
    m_file.close();
    std::optional<Problem> problem;
    // A file that is mounted into a container, or is in a read-only folder, can only be overwritten. So can
    // one whose permissions would otherwise be lost.
    if (!copyPermissions(m_target, m_file.fileName()) || !renameOver(m_file.fileName(), m_target))
        problem = isHeldOpen(m_target) ? keepBesideTarget() : copyOverTarget();
    discard();
    return problem;
}

std::optional<Problem> OutputFile::keepBesideTarget()
{
    const QString reason = Text::tr("another program, such as Excel, has it open");
    const QFileInfo target(m_target);
    const QString extension = target.fileName().sliced(target.completeBaseName().size());
    QString path;
    for (int number = 2; path.isEmpty() || QFileInfo::exists(path); ++number)
        path = target.dir().filePath(
            QStringLiteral("%1 (%2)%3").arg(target.completeBaseName(), QString::number(number), extension));
    if (!QFile::rename(m_file.fileName(), path))
        return Problem{reason};
    return Problem{
        Text::tr("%1, so the new file is called “%2”").arg(reason, printable(QFileInfo(path).fileName()))};
}

std::optional<Problem> OutputFile::copyOverTarget()
{
    QFile target(m_target);
    if (!m_file.open(QIODevice::ReadOnly) || !target.open(QIODevice::WriteOnly))
        return Problem{m_file.isOpen() ? whyFailed(target) : whyFailed(m_file)};
    bool isWritten = true;
    while (isWritten && !m_file.atEnd()) {
        const QByteArray piece = m_file.read(qint64{1024} * 1024);
        isWritten = !piece.isEmpty() && writeAll(target, piece);
    }
    if (isWritten && flushAll(target))
        return std::nullopt;
    // The old content is gone by now, so the hidden file must stay.
    m_isHidden = false;
    m_hasDamagedTarget = true;
    return Problem{Text::tr("%1. The file is incomplete now, but its new content is in %2")
                       .arg(m_file.error() == QFile::NoError ? whyWritingFailed(target) : whyFailed(m_file),
                            printable(m_file.fileName()))};
}

void OutputFile::discard()
{
    if (std::exchange(m_isHidden, false)) {
        // Windows cannot remove an open file, and QFile's own remove() gives up if closing it fails.
        m_file.close();
        QFile::remove(m_file.fileName());
    }
    m_lock.reset();
}

} // namespace batchfetch
