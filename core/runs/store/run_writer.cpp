#include "runs/store/run_writer.h"

#include "base/writing.h"
#include "runs/store/tables.h"
#include "system/files.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QThread>

#include <future>

namespace batchfetch {
namespace {

QString whyNotLocked(const QLockFile &lock, const DatabaseLocation &location)
{
    if (lock.error() == QLockFile::LockFailedError)
        return Text::tr("%1 is in use: another run is being saved to it.").arg(location.shownName);
    const QFileInfo folder(QFileInfo(location.path).path());
    QString reason = Text::tr("the disk is full, or no file of that name can be created");
    if (!folder.isDir())
        reason = Text::tr("its folder does not exist");
    else if (!folder.isWritable())
        reason = Text::tr("its folder cannot be written");
    return Text::tr("Cannot save to %1: %2.").arg(location.shownName, reason);
}

std::optional<Problem> makePrivateIfNew(const DatabaseLocation &location)
{
    if (QFileInfo(location.path).size() > 0)
        return std::nullopt;
    QFile file(location.path);
    if (!file.open(QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner))
        return Problem{Text::tr("Cannot save to %1: %2.").arg(location.shownName, whyWritingFailed(file))};
    // An empty file may have existed already.
    makePrivate(location.path);
    return std::nullopt;
}

QString setJournal(Database &database, const char *mode)
{
    return database.execute(QLatin1String("PRAGMA journal_mode = ") + QLatin1String(mode)).toString();
}

/// A write-ahead log lets others read while rows are saved.
void prepareConnection(Database &database, bool isTemporary)
{
    avoidJournalFile(database);
    if (database.execute(QStringLiteral("PRAGMA application_id")) == 0) {
        database.execute(QStringLiteral("BEGIN"));
        // With this, deleting runs shrinks the file.
        database.execute(QStringLiteral("PRAGMA auto_vacuum = FULL"));
        database.execute(QStringLiteral("PRAGMA application_id = %1").arg(runFileApplicationId));
        database.execute(QStringLiteral("COMMIT"));
    }
    if (isTemporary) {
        // SQLite keeps committed pages of a temporary file in its cache while there is room. They would be
        // lost along with the next group if that did not fit on the disk.
        database.execute(QStringLiteral("PRAGMA cache_size = 16"));
        return;
    }
    if (setJournal(database, "WAL") != u"wal")
        database.fail(
            Text::tr("Cannot save to %1: its file system does not support SQLite's write-ahead log."));
    database.execute(QStringLiteral("PRAGMA synchronous = NORMAL"));
}

/// Leaving WAL mode needs a moment without readers. Otherwise the -wal file stays until the next writer.
void removeLog(Database &database)
{
    using namespace std::chrono_literals;
    if (database.attempt([&] { database.execute(QStringLiteral("PRAGMA wal_checkpoint(FULL)")); }))
        return;
    const QDeadlineTimer deadline(2s);
    while (database.attempt([&] { setJournal(database, "MEMORY"); }) && !deadline.hasExpired())
        QThread::msleep(5);
}

} // namespace

void avoidJournalFile(Database &database)
{
    if (database.execute(QStringLiteral("PRAGMA journal_mode")).toString() != u"wal")
        setJournal(database, "MEMORY");
}

Fallible<std::shared_ptr<RunWriter>> RunWriter::lock(const DatabaseLocation &location)
{
    const QString real = QFileInfo(location.path).canonicalFilePath();
    auto writer = std::make_shared<RunWriter>(location);
    writer->m_lock =
        std::make_unique<QLockFile>((real.isEmpty() ? location.path : real) + QLatin1String("-lock"));
    // Every lock file now looks stale, so only the operating system's lock on it counts. The process id in
    // the file would be misleading after a crash in a container.
    writer->m_lock->setStaleLockTime(1);
    if (!writer->m_lock->tryLock(0))
        return Problem{whyNotLocked(*writer->m_lock, location)};
    return writer;
}

std::optional<Problem> RunWriter::write(const std::function<void(Database &)> &work)
{
    return call([&](Database &database) { return database.transaction([&] { work(database); }); });
}

std::optional<Problem> RunWriter::call(const Job &job)
{
    const auto outcome = std::make_shared<std::promise<std::optional<Problem>>>();
    auto future = outcome->get_future();
    post(std::cref(job), [outcome](const std::optional<Problem> &problem) { outcome->set_value(problem); });
    return future.get();
}

void RunWriter::post(Job job, Done done)
{
    // A connection belongs to one thread, so the job cannot run in the caller's.
    if (!m_queue.hasThread()) {
        return done(
            Problem{Text::tr("Cannot save to %1: the system has run out of threads or file descriptors.")
                        .arg(m_location.shownName)});
    }
    m_wasUsed = true;
    m_queue.post([this, job = std::move(job), done = std::move(done)] {
        const std::optional<Problem> problem = m_database ? std::nullopt : open();
        done(problem ? problem : job(*m_database));
    });
}

void RunWriter::release(std::function<void()> done)
{
    const auto close = [this, done = std::move(done)] {
        if (m_database && !m_location.path.isEmpty())
            removeLog(*m_database);
        m_database.reset();
        if (m_lock)
            m_lock->unlock();
        done();
    };
    m_wasUsed ? m_queue.post(close) : close();
}

std::optional<Problem> RunWriter::open()
{
    const bool isTemporary = m_location.path.isEmpty();
    if (auto problem = isTemporary ? std::nullopt : makePrivateIfNew(m_location))
        return problem;
    auto database = std::make_unique<Database>(m_location, Database::Access::Write);
    if (auto problem = database->retryWhileLocked([&] { prepareConnection(*database, isTemporary); }))
        return problem;
    if (auto problem = database->transaction([&] { prepareTables(*database); }))
        return problem;
    // On Windows, SQLite gives the log the permissions of the folder.
    if (!isTemporary)
        copyPermissions(m_location.path, m_location.path + QLatin1String("-wal"));
    // With an empty log, a list that does not fit on the disk leaves no data behind.
    database->attempt([&] { database->execute(QStringLiteral("PRAGMA wal_checkpoint(PASSIVE)")); });
    m_database = std::move(database);
    return std::nullopt;
}

} // namespace batchfetch
