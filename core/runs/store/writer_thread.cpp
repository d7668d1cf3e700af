#include "runs/store/writer_thread.h"

#include "base/writing.h"
#include "runs/store/schema.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QThread>

#include <future>

namespace batchfetch {
namespace {

std::optional<Problem> makePrivateIfNew(const DatabasePlace &place)
{
    if (QFileInfo(place.path).size() > 0)
        return std::nullopt;
    constexpr QFile::Permissions ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
    QFile file(place.path);
    if (!file.open(QIODevice::Append, ownerOnly))
        return Problem{Text::tr("Cannot save to %1: %2.").arg(place.shownName, whyWritingFailed(file))};
    // For one that was there, but empty. Some file systems have no permissions to set.
    file.setPermissions(ownerOnly);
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
        // Runs that are dropped then give their room back.
        database.execute(QStringLiteral("PRAGMA auto_vacuum = FULL"));
        database.execute(QStringLiteral("PRAGMA application_id = %1").arg(runFileApplicationId));
        database.execute(QStringLiteral("COMMIT"));
    }
    if (isTemporary) {
        // SQLite leaves committed pages of a temporary file in its cache while they are few beside it. They
        // would be lost with the next group, if that did not fit on the disk.
        database.execute(QStringLiteral("PRAGMA cache_size = 16"));
        return;
    }
    if (setJournal(database, "WAL") != u"wal")
        database.fail(Text::tr("Cannot save to %1: its file system cannot keep a database safely."));
    database.execute(QStringLiteral("PRAGMA synchronous = NORMAL"));
}

/// It takes a moment with no reader. Failing that, the log stays beside the file until the next writer.
void endLog(Database &database)
{
    using namespace std::chrono_literals;
    if (database.attempt([&] { database.execute(QStringLiteral("PRAGMA wal_checkpoint(FULL)")); }))
        return;
    const QDeadlineTimer patience(2s);
    while (database.attempt([&] { setJournal(database, "MEMORY"); }) && !patience.hasExpired())
        QThread::msleep(5);
}

} // namespace

void avoidJournalFile(Database &database)
{
    if (database.execute(QStringLiteral("PRAGMA journal_mode")).toString() != u"wal")
        setJournal(database, "MEMORY");
}

WriterThread::~WriterThread()
{
    close([] {});
}

std::optional<Problem> WriterThread::call(const Job &job)
{
    const auto outcome = std::make_shared<std::promise<std::optional<Problem>>>();
    auto future = outcome->get_future();
    post(std::cref(job), [outcome](const std::optional<Problem> &problem) { outcome->set_value(problem); });
    return future.get();
}

void WriterThread::post(Job job, Done done)
{
    // A connection belongs to one thread, so the job cannot run in the caller's.
    if (!m_queue.hasThread()) {
        return done(Problem{Text::tr("Cannot save to %1: this computer has no thread or descriptor left.")
                                .arg(m_place.shownName)});
    }
    m_wasUsed = true;
    m_queue.post([this, job = std::move(job), done = std::move(done)] {
        const std::optional<Problem> problem = m_database ? std::nullopt : open();
        done(problem ? problem : job(*m_database));
    });
}

void WriterThread::close(std::function<void()> done)
{
    if (!m_wasUsed)
        return done();
    m_queue.post([this, done = std::move(done)] {
        closeNow();
        done();
    });
}

std::optional<Problem> WriterThread::open()
{
    const bool isTemporary = m_place.path.isEmpty();
    if (auto problem = isTemporary ? std::nullopt : makePrivateIfNew(m_place))
        return problem;
    auto database = std::make_unique<Database>(m_place, Database::Access::Write);
    if (auto problem = database->attemptWhenFree([&] { prepareConnection(*database, isTemporary); }))
        return problem;
    if (auto problem = database->transaction([&] { prepareTables(*database); }))
        return problem;
    // With an empty log, a list that does not fit on the disk leaves nothing of itself behind.
    database->attempt([&] { database->execute(QStringLiteral("PRAGMA wal_checkpoint(PASSIVE)")); });
    m_database = std::move(database);
    return std::nullopt;
}

void WriterThread::closeNow()
{
    if (m_database && !m_place.path.isEmpty())
        endLog(*m_database);
    m_database.reset();
}

} // namespace batchfetch
