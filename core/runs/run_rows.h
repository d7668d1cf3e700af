#pragma once

#include "runs/summary/tally.h"

#include <QHash>
#include <QSharedDataPointer>

#include <memory>

namespace batchfetch {

class RunFile;
class RunStore;
class Skips;

/// The keys are from keyOfUrl().
using Decisions = QHash<QString, Decision>;

/// What a run is compared with.
struct Comparison {
    /// For example, "run 3" or a file name. It is empty if there was nothing to compare with.
    QString source;
    /// How many of its URLs are no longer in the list.
    qsizetype removedUrls = 0;
    /// What settingsThatMatter() returned for that run. An export does not tell.
    std::optional<Settings> settings{};
    /// When that run started, as in RunInfo. It is empty for an export.
    QString started{};
};

/// A Comparison, with the previous result of each row of one list.
struct Baseline : Comparison {
    /// This may be shorter than the list.
    QList<std::optional<PreviousResult>> previous{};
    /// The list whose rows these are, if the baseline was made by readBaseline().
    std::shared_ptr<const RunList> list{};
    /// The other run file that the results came from, if any. It has their texts.
    std::shared_ptr<const RunFile> file{};
    /// The file that was named for the comparison, if any.
    QString path{};
};

/// The elapsed time of a run, and how it ended.
struct RunClock {
    /// The time spent fetching. All times of a run are on this clock, which is paused between batches.
    std::chrono::milliseconds elapsed{0};
    /// Whether the rows that never started were stopped by the batch timeout, rather than cancelled.
    bool timedOut = false;
    /// Whether the latest batch ended in any way other than the program being killed.
    bool ended = false;
    /// Whether the results have reached the user. Later runs are compared only with delivered ones.
    bool delivered = false;
};

/// Everything that a run file stores about one run, except its rows.
struct RunInfo {
    /// Whether the run follows links and was killed, so that it may lack rows although all of its own are
    /// done.
    [[nodiscard]] bool isUnfinishedCrawl() const { return layout.linkRules.findsLinks() && !clock.ended; }

    /// Runs are numbered from 1. A run that is not saved has the number 0.
    int number = 0;
    /// The time in ISO 8601 and UTC.
    QString started;
    qsizetype rows = 0;
    ListLayout layout;
    StoredSettings settings;
    Comparison comparison;
    RunClock clock;
    /// Every change increments this, so that a writer can detect changes by another program.
    qint64 revision = 0;
};

/// The memory that runs share for keeping the start of each body, in bytes. See Run::keepBodies().
struct BodyAllowance {
    qint64 perBody = 0;
    qint64 left = 0;
    /// This much is kept for rows that need attention, since those are the ones that users look at.
    qint64 reserve = 0;
};

enum class Phase {
    Preview, ///< The list has not been fetched.
    Waiting,
    Running,
    Done,
};

/// The shared data of RunRows. Only core/runs uses it.
struct RunData : QSharedData {
    /// Turns a preview into a run. Every row is then done, and counts as never started until it has a record.
    void begin(const RunInfo &run, std::shared_ptr<RunFile> file);
    /// Sets all digests at once, instead of calling noteRecord() for each record.
    void takeDigests(RunDigests stored);
    /// Updates the digest and the tally for a record that is in the store.
    void noteRecord(const RowRecord &record, const std::optional<PreviousResult> &before,
                    SitemapFacts sitemap);
    void put(RowRecord record);
    /// Returns the record with the run's decisions and --accept rules applied.
    [[nodiscard]] RowRecord withReview(RowRecord record) const;
    /// Replaces `list` with a copy, which may be changed until these rows are next copied.
    RunList &changeList();
    /// The new rows are pending.
    void addRows(const FoundRows &found);
    void setPending(qsizetype index, bool isPending);
    /// Requires `baseline`.
    [[nodiscard]] std::optional<PreviousResult> previous(qsizetype index) const;

    quint64 runId = 0;
    RunInfo info;
    /// Fetching needs these two in memory. Otherwise they may be null, and rows are read from the store.
    std::shared_ptr<const RunList> list;
    std::shared_ptr<const Baseline> baseline;
    /// This is used if `list` is null.
    qsizetype longestUrl = 0;
    std::shared_ptr<const Skips> skipsOfPreview;

    /// In a preview this is null, and the members below are empty.
    std::shared_ptr<RunStore> store;
    RunDigests digests;
    /// The rows that are waiting or running.
    QBitArray pending;
    bool isFirstBatch = false;
    /// Rows that are found on pages get their previous results only when all of them are known.
    bool awaitsComparison = false;
    /// These two are loaded for each batch, and put() applies them.
    Decisions decisions;
    QList<AcceptRule> acceptRules;
    /// The time of the first failure of each failing row that is being fetched again.
    QHash<qsizetype, QString> firstFailures;
    QHash<qsizetype, std::chrono::milliseconds> runningSince;
    Tally tally;
    /// Unlike `tally`, this includes the rows that are pending.
    Tally tallyOfDigests;
    std::optional<std::chrono::milliseconds> deadline;
};

/// A snapshot of a run's rows, in input order. Copies are cheap, and another thread can sort or export one
/// while the run continues, or after it has been deleted. Phases, verdicts and counts are in memory and never
/// change in a copy. Full rows are read from the store, so a row that has since been fetched again has its
/// newer record.
class RunRows {
public:
    /// This is enough to amortise opening the file, and few enough to hold in memory.
    static constexpr qsizetype rowsPerRead = 1000;

    /// Makes the rows of a list that has not been fetched. The settings decide which columns there are.
    explicit RunRows(std::shared_ptr<const RunList> list = std::make_shared<RunList>(),
                     const Settings &settings = {});

    [[nodiscard]] const RunInfo &info() const { return d->info; }
    [[nodiscard]] qsizetype count() const { return info().rows; }
    /// Returns the length in characters of the longest Row::url.
    [[nodiscard]] qsizetype longestUrl() const { return d->list ? d->list->longestUrl : d->longestUrl; }
    /// The id is the same in all copies, and in later batches of the same run.
    [[nodiscard]] quint64 runId() const { return d->runId; }
    /// Returns null unless the run is saved.
    [[nodiscard]] std::shared_ptr<RunFile> file() const;
    /// Returns true if an error has kept some results from being written to the file.
    [[nodiscard]] bool hasUnsavedRows() const;
    [[nodiscard]] bool isCompared() const { return !info().comparison.source.isEmpty(); }

    /// A row has a plan in Phase::Preview, and a record in Phase::Done. A call may open the file, so read
    /// many rows at once.
    [[nodiscard]] Fallible<QList<Row>> read(const QList<qsizetype> &indexes,
                                            RowParts parts = RowParts::All) const;
    /// Calls read() in groups, for any number of rows. It stops when `take` returns false.
    [[nodiscard]] std::optional<Problem> forEach(const QList<qsizetype> &indexes,
                                                 const std::function<bool(const Row &)> &take,
                                                 RowParts parts = RowParts::All) const;
    /// Reads the consecutive finished rows from `next` on, and advances `next`. A run that is not saved then
    /// discards their records.
    [[nodiscard]] Fallible<QList<Row>> takeDoneRows(qsizetype &next, RowParts parts = RowParts::All) const;
    /// Reads one row for display. If that fails, the row is `unchecked` and has the error as its message.
    [[nodiscard]] Row at(qsizetype index) const;
    [[nodiscard]] PlannedRequest plan(qsizetype index) const;
    /// Whether the start of the row's body is in memory. See Run::keepBodies().
    [[nodiscard]] bool hasBody(qsizetype index) const;

    [[nodiscard]] Phase phase(qsizetype index) const;
    /// Returns the start of the current attempt of a row in Phase::Running.
    [[nodiscard]] std::chrono::milliseconds runningSince(qsizetype index) const
    {
        return d->runningSince.value(index);
    }
    /// Returns null until the row has a result. The digest is kept while the row is fetched again.
    [[nodiscard]] const RowDigest *lastDigest(qsizetype index) const;
    [[nodiscard]] const QStringList &hostsWithProblems() const { return d->digests.hosts.names(); }
    [[nodiscard]] QList<qsizetype> allIndexes() const;
    /// These two filter by lastDigest(), and return the indexes in ascending order.
    [[nodiscard]] QList<qsizetype> indexesWhere(const std::function<bool(Verdict)> &wanted) const;
    [[nodiscard]] QList<qsizetype>
    indexesOfDigests(const std::function<bool(const RowDigest &)> &wanted) const;

    /// Counts the rows in Phase::Done.
    [[nodiscard]] const Tally &tally() const { return d->tally; }
    /// Counts each lastDigest(), as the summary and the filters do.
    [[nodiscard]] const Tally &lastTally() const { return d->isFirstBatch ? d->tally : d->tallyOfDigests; }
    [[nodiscard]] std::chrono::milliseconds elapsed() const { return info().clock.elapsed; }
    /// Returns the time at which the batch timeout of the latest batch expires.
    [[nodiscard]] std::optional<std::chrono::milliseconds> deadline() const { return d->deadline; }

    RunData &data() { return *d; }
    [[nodiscard]] const RunData &data() const { return *d; }

private:
    QSharedDataPointer<RunData> d;
};

/// What a dry run shows.
struct Preview {
    /// This checks every row, and blocks.
    static Preview of(const std::shared_ptr<const RunList> &list, const Checks &checks);

    RunRows rows;
    /// The number of rows that are neither a URL nor skipped.
    qsizetype invalid = 0;
    qsizetype skipped = 0;
};

} // namespace batchfetch
