#include "runs/store/run_file.h"

#include "base/writing.h"
#include "runs/store/run_store.h"
#include "runs/store/run_writer.h"
#include "runs/store/tables.h"
#include "runs/summary/merged_moves.h"
#include "system/files.h"

#include <QDir>
#include <QTemporaryFile>

#include <mutex>

namespace batchfetch {
namespace {

/// This uses SQLite, because closing any other descriptor of the file would release this process's POSIX
/// locks.
Fallible<bool> hasApplicationId(const DatabaseLocation &location)
{
    if (!QFileInfo(location.path).isFile())
        return false;
    if (!QFileInfo(location.path).isReadable())
        return Problem{Text::tr("Cannot read %1: permission denied.").arg(location.shownName)};
    Database database(location, Database::Access::Peek);
    if (!database.isGood())
        return *database.attempt([] {});
    // This lets SQLite read the header of a file that is truncated, or is being extended right now.
    database.execute(QStringLiteral("PRAGMA writable_schema = ON"));
    return database.execute(QStringLiteral("PRAGMA application_id")) == runFileApplicationId;
}

QString absolutePath(const QString &path)
{
    // To Qt a leading colon means a resource.
    return QDir::current().absoluteFilePath(path.startsWith(u':') ? QLatin1String("./") + path : path);
}

bool isBlankFile(const QString &path)
{
    const QFileInfo file(path);
    return !file.exists() || (file.isFile() && file.size() == 0);
}

/// A file in WAL mode needs its auxiliary files even to be read. If they do not exist and cannot be created,
/// nobody can be writing to it, so it is safe to read without locks.
Database::Access readingAccess(const QString &path)
{
    const QFileInfo file(QFileInfo(path).canonicalFilePath());
    const bool frozen = !file.isWritable() && !QFileInfo(file.path()).isWritable() &&
                        !QFileInfo::exists(file.filePath() + QLatin1String("-wal"));
    return frozen ? Database::Access::Peek : Database::Access::Read;
}

Tally tallyOf(Database &database, const RunInfo &run)
{
    const auto digests = readDigests(database, run);
    return digests ? Tally::of(*digests) : countVerdicts(database, run);
}

Problem noSuchRun(const RunFile &file, const QList<int> &numbers, int wanted)
{
    const QString kept = numbers.size() == 1
                             ? Text::tr("only run %1").arg(numbers.first())
                             : Text::tr("runs %1 to %2").arg(numbers.first()).arg(numbers.last());
    return {Text::tr("There is no run %1 in %2, which has %3.")
                .arg(QString::number(wanted), file.shownName(), kept)};
}

} // namespace

RunSummary RunSummary::of(const RunRows &rows)
{
    // While rows are waiting to be written, the counts match no revision of the file.
    const qint64 revision = rows.hasUnsavedRows() ? -1 : rows.data().store->revision();
    return {rows.info().number, rows.info().started, rows.tally(), revision};
}

std::shared_ptr<RunFile> RunFile::at(const QString &path)
{
    return std::make_shared<RunFile>(absolutePath(path), printable(path));
}

std::shared_ptr<RunFile> runFileAt(const QString &path)
{
    return RunFile::at(path);
}

std::shared_ptr<RunFile> RunFile::temporary()
{
    auto file = std::make_shared<RunFile>(QString(), Text::tr("a temporary file"));
    file->m_temporary = std::make_shared<RunWriter>(DatabaseLocation{{}, file->m_shownName});
    return file;
}

bool RunFile::isOne(const QString &path)
{
    const auto marked = hasApplicationId({absolutePath(path), path});
    return marked && *marked;
}

QStringList RunFile::partsOf(const QString &path)
{
    return {path, path + QLatin1String("-wal"), path + QLatin1String("-shm"), path + QLatin1String("-lock")};
}

void RunFile::remove(const QString &path)
{
    // A file that stays must keep its log.
    const QStringList parts = partsOf(path);
    std::ignore = std::all_of(parts.begin(), parts.end(), removeFile);
}

QString RunFile::path() const
{
    const std::shared_lock lock(m_locationMutex);
    return m_path;
}

QString RunFile::shownName() const
{
    const std::shared_lock lock(m_locationMutex);
    return m_shownName;
}

std::optional<Problem> RunFile::check() const
{
    if (m_checked)
        return std::nullopt;
    auto problem = read([](Database &database) {
        if (database.execute(QStringLiteral("PRAGMA quick_check(1)")).toString() != u"ok")
            database.failAsDamaged();
    });
    m_checked = !problem;
    return problem;
}

Fallible<QList<int>> RunFile::runNumbers() const
{
    return query(readRunNumbers);
}

Fallible<QList<RunSummary>> RunFile::summaries(const QList<RunSummary> &known) const
{
    return query([&](Database &database) {
        QList<RunSummary> runs;
        for (const int number : readRunNumbers(database)) {
            const RunInfo run = readRunInfo(database, number);
            const auto same = std::find_if(known.begin(), known.end(), [&](const RunSummary &other) {
                return other.number == number && other.started == run.started &&
                       other.revision == run.revision;
            });
            runs.append({number, run.started, same == known.end() ? tallyOf(database, run) : same->tally,
                         run.revision});
        }
        return runs;
    });
}

Fallible<RunInfo> RunFile::info(std::optional<int> number) const
{
    QList<int> numbers;
    RunInfo run;
    const auto problem = read([&](Database &database) {
        numbers = readRunNumbers(database);
        if (!numbers.isEmpty() && numbers.contains(number.value_or(numbers.last())))
            run = readRunInfo(database, number.value_or(numbers.last()));
    });
    if (problem)
        return *problem;
    if (numbers.isEmpty()) {
        return Problem{(QFileInfo::exists(path()) ? Text::tr("%1 contains no run. If one was being saved, "
                                                             "its -wal file must be in the same folder.")
                                                  : Text::tr("There is no file %1."))
                           .arg(shownName())};
    }
    return run.number > 0 ? Fallible(run) : noSuchRun(*this, numbers, number.value_or(0));
}

Fallible<UrlList> RunFile::list(const RunInfo &run) const
{
    return query([&](Database &database) { return readWholeList(database, run); });
}

Fallible<RunRows> RunFile::rows(const RunInfo &run, std::shared_ptr<const Baseline> baseline)
{
    RunRows found;
    RunData &data = found.data();
    data.list.reset();
    data.baseline = std::move(baseline);
    const auto problem = read([&](Database &database) {
        // The run is read again, so that its revision matches the counts.
        data.begin(readRunInfo(database, run.number), shared_from_this());
        data.awaitsComparison = data.info.isUnfinishedCrawl() && found.isCompared() && !data.baseline;
        data.longestUrl = readLongestUrlLength(database, data.info);
        if (auto stored = data.baseline ? std::nullopt : readDigests(database, data.info))
            return data.takeDigests(std::move(*stored));
        forEachPartialRow(database, run.number, {{0, data.info.rows - 1}}, [&](const Row &row) {
            if (row.record)
                data.noteRecord(*row.record, data.baseline ? data.previous(row.index) : row.previous,
                                row.sitemap);
        });
        regroupMergedMoves(data.digests.rows);
    });
    if (problem)
        return *problem;
    if (!data.store)
        return Problem{Text::tr("There is no file %1.").arg(shownName())};
    if (data.baseline)
        data.info.comparison = *data.baseline;
    return found;
}

std::optional<Problem> RunFile::reserve()
{
    const auto writer = lockForWriting();
    if (!writer)
        return writer.problem();
    m_reserved = *writer;
    return std::nullopt;
}

Fallible<std::shared_ptr<RunWriter>> RunFile::lockForWriting()
{
    if (m_reserved)
        return std::exchange(m_reserved, nullptr);
    if (const std::shared_lock lock(m_locationMutex); m_temporary)
        return m_temporary;
    if (hasForbiddenName(path()))
        return Problem{whyNameIsForbidden(shownName())};
    // The file is identified first, so that no lock file is created beside another program's file.
    m_recognised = false;
    if (auto problem = read([](Database &) {}))
        return *problem;
    auto writer = RunWriter::lock({path(), shownName()});
    if (!writer || isBlankFile(path()))
        return writer;
    if (auto problem = check())
        return *problem;
    if (!QFileInfo(path()).isWritable())
        return Problem{Text::tr("Cannot save to %1: it is read-only.").arg(shownName())};
    // This detects a writer other than BatchFetch. A commit would also fail on a reader, for which we wait
    // later.
    Database database({path(), shownName()}, Database::Access::Write);
    if (auto problem = database.attempt([&] {
            database.execute(QStringLiteral("BEGIN IMMEDIATE"));
            database.execute(QStringLiteral("ROLLBACK"));
        }))
        return *problem;
    return writer;
}

std::optional<Problem> RunFile::switchToCopy(const QString &path)
{
    const QString target = absolutePath(path);
    const auto cannot = [&](const QString &reason) {
        return Problem{Text::tr("Cannot save to %1: %2.").arg(printable(path), reason)};
    };
    if (hasForbiddenName(target))
        return Problem{whyNameIsForbidden(printable(path))};
    if (QFileInfo::exists(target))
        return cannot(Text::tr("a file with that name exists, and a run file never overwrites one"));
    QTemporaryFile copy(QFileInfo(target).dir().filePath(QStringLiteral(".batchfetch-XXXXXX")));
    if (!copy.open())
        return cannot(whyFailed(copy));
    copy.close();
    makePrivate(copy.fileName());
    if (auto problem = visit([&](Database &database) {
            return database.attempt([&] { database.copyTo({copy.fileName(), printable(path)}); });
        }))
        return problem;
    if (!RunFile::isOne(copy.fileName()))
        return Problem{Text::tr("There is no file %1.").arg(shownName())};
    // SQLite would apply the log of an earlier file of that name to this one.
    remove(target);
    if (!copy.rename(target))
        return cannot(whyFailed(copy));
    copy.setAutoRemove(false);

    const std::unique_lock lock(m_locationMutex);
    m_path = target;
    m_shownName = printable(path);
    m_temporary.reset();
    return std::nullopt;
}

std::optional<Problem> RunFile::markDelivered(const RunRows &rows)
{
    const RunStore &store = *rows.data().store;
    const RunFile &file = *store.file();
    if (isBlankFile(file.path()))
        return Problem{Text::tr("There is no file %1.").arg(file.shownName())};
    Database database({file.path(), file.shownName()}, Database::Access::Write);
    return database.retryWhileLocked([&] {
        avoidJournalFile(database);
        writeDelivered(database, store.run(), store.revision());
    });
}

std::optional<Problem> RunFile::read(const std::function<void(Database &)> &work) const
{
    return visit([&](Database &database) {
        return database.transaction([&] {
            if (hasTables(database))
                work(database);
        });
    });
}

std::optional<Problem> RunFile::visit(const std::function<std::optional<Problem>(Database &)> &job) const
{
    const std::shared_lock lock(m_locationMutex);
    if (m_temporary)
        return m_temporary->call(job);
    if (isBlankFile(m_path))
        return std::nullopt;
    const DatabaseLocation location{m_path, m_shownName};
    // Opening another program's database could leave files beside it.
    if (!m_recognised) {
        const auto marked = hasApplicationId(location);
        if (!marked)
            return marked.problem();
        if (!*marked)
            return Problem{Text::tr("%1 is not a BatchFetch run file.").arg(m_shownName)};
        m_recognised = true;
    }
    Database database(location, readingAccess(m_path));
    return job(database);
}

Fallible<bool> isOutdated(const RunRows &rows)
{
    const RunStore &store = *rows.data().store;
    const auto isCurrent = store.file()->query([&](Database &database) {
        return readRunNumbers(database).endsWith(store.run()) &&
               readRunInfo(database, store.run()).revision == store.revision();
    });
    return isCurrent ? Fallible(!*isCurrent) : isCurrent;
}

std::optional<Problem> checkUpToDate(const RunRows &rows)
{
    const auto outdated = rows.file() ? isOutdated(rows) : false;
    if (outdated && *outdated)
        return Problem{Text::tr("%1 has been changed by another program.").arg(rows.file()->shownName())};
    return outdated ? std::nullopt : std::optional(outdated.problem());
}

std::optional<Problem> saveAs(const RunRows &rows, const QString &path)
{
    RunStore &store = *rows.data().store;
    if (auto problem = store.file()->switchToCopy(path); problem || !rows.hasUnsavedRows())
        return problem;
    const auto writer = store.file()->lockForWriting();
    if (!writer)
        return writer.problem();
    return (*writer)->call([&](Database &database) { return store.commit(database, rows.info().clock); });
}

} // namespace batchfetch
