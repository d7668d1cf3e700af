#include "runs/store/write_lock.h"

#include <QFileInfo>

namespace batchfetch {
namespace {

QString whyNotLocked(const QLockFile &lock, const RunFile &file)
{
    if (lock.error() == QLockFile::LockFailedError)
        return Text::tr("%1 is in use: another run is being saved to it.").arg(file.shownName());
    const QFileInfo folder(QFileInfo(file.path()).path());
    QString reason = Text::tr("the disk is full, or no file can be made beside it");
    if (!folder.isDir())
        reason = Text::tr("its folder does not exist");
    else if (!folder.isWritable())
        reason = Text::tr("its folder cannot be written");
    return Text::tr("Cannot save to %1: %2.").arg(file.shownName(), reason);
}

} // namespace

Fallible<std::shared_ptr<WriteLock>> WriteLock::take(std::shared_ptr<RunFile> file)
{
    const QString real = QFileInfo(file->path()).canonicalFilePath();
    auto lock = std::make_unique<QLockFile>((real.isEmpty() ? file->path() : real) + QLatin1String("-lock"));
    // Every lock file then looks stale, and the system's lock on it alone decides. The process id in it would
    // mislead after a crash in a container.
    lock->setStaleLockTime(1);
    if (!lock->tryLock(0))
        return Problem{whyNotLocked(*lock, *file)};
    auto writer = std::make_shared<WriterThread>(DatabasePlace{file->path(), file->shownName()});
    auto claim = std::make_shared<WriteLock>(std::move(file), std::move(writer));
    claim->m_lock = std::move(lock);
    return claim;
}

WriteLock::WriteLock(std::shared_ptr<RunFile> file, std::shared_ptr<WriterThread> writer)
    : m_file(std::move(file)), m_writer(std::move(writer))
{
}

WriteLock::~WriteLock()
{
    m_writer->waitForJobs();
}

std::optional<Problem> WriteLock::write(const std::function<void(Database &)> &work) const
{
    return m_writer->call([&](Database &database) { return database.transaction([&] { work(database); }); });
}

void WriteLock::release(std::function<void()> done)
{
    if (!m_lock)
        return done();
    m_writer->close([this, done = std::move(done)] {
        m_lock->unlock();
        done();
    });
}

} // namespace batchfetch
