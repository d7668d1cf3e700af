#include "tab/tab_runs.h"

#include "common/background.h"

#include <QFileInfo>

namespace batchfetch::ui {
namespace {

/// The details show them for any row.
RunSettings withPageFacts(RunSettings settings)
{
    settings.checks.wantsFacts = true;
    return settings;
}

/// A file that the user has named may hold a year of nights.
int runsKeptIn(bool isNamedFile)
{
    return isNamedFile ? 0 : TabRuns::keptRuns;
}

} // namespace

TabRuns::TabRuns(Workspace &workspace, const RunFolder &folder, QObject *parent)
    : QObject(parent), m_workspace(workspace), m_folder(folder),
      m_run(std::make_unique<Run>(RunRows(), workspace.pool))
{
}

template <typename Work, typename Done>
void TabRuns::inBackground(const QString &activity, Work work, Done done)
{
    Q_ASSERT(!isBusy());
    m_activity = activity;
    dropPendingReads();
    runInBackground(this, std::move(work), [this, done](const auto &result) {
        m_activity.clear();
        done(result);
        m_start = Start::None;
        Q_EMIT changed();
    });
    Q_EMIT changed();
}

QList<RunSummary> TabRuns::history() const
{
    return m_run->rows().file() ? m_earlier + QList{RunSummary::of(m_run->rows())} : QList<RunSummary>();
}

QString TabRuns::status() const
{
    if (m_opening > 0)
        return tr("Opening run %1…").arg(m_opening);
    return m_activity.isEmpty() ? shown().status() : m_activity;
}

QString TabRuns::whatIsLost(Leaving leaving) const
{
    const RunRows &rows = m_run->rows();
    const bool losesFile = leaving == Leaving::Tab && !isNamed();
    const bool isExported = m_exportedUpTo.first == rows.runId();
    if (losesFile && m_wasLoaded && rows.info().number > 1 && !isExported)
        return tr("Closing “%1” discards its runs, so the next fetch will have nothing to be compared with.");
    const auto unexported =
        losesFile && !isExported ? std::max(unexportedTime(), m_unexportedBefore) : unexportedTime();
    if (unexported <= m_workspace.worthAskingAfter)
        return {};
    if (losesFile)
        return tr("Closing “%1” discards results that took a while and have not been exported.");
    // Rows that merely wait for their commit are saved as the run is destroyed.
    const bool isOnDisk =
        rows.file() && !rows.file()->path().isEmpty() && !(m_run->failure() && rows.hasUnsavedRows());
    return isOnDisk ? QString()
                    : tr("The results for “%1” took a while, and are neither saved nor exported.");
}

std::chrono::milliseconds TabRuns::unexportedTime() const
{
    const RunRows &rows = m_run->rows();
    if (rows.tally().total() == 0)
        return std::chrono::milliseconds::min();
    return m_exportedUpTo.first == rows.runId() ? rows.elapsed() - m_exportedUpTo.second : rows.elapsed();
}

void TabRuns::noteExport(const RunRows &rows)
{
    m_exportedUpTo = std::max(m_exportedUpTo, {rows.runId(), rows.elapsed()});
}

bool TabRuns::canCancel() const
{
    return m_start == Start::Wanted || m_run->isRunning() || (m_standIn && m_run->hasResults());
}

void TabRuns::load(const QString &entry, const KnownList &known)
{
    useFile(entry);
    if (!isNamed() && !QFileInfo::exists(m_file->path()))
        return;
    m_isLoading = true;
    inBackground(
        tr("Opening the results…"), [file = m_file, named = isNamed()] { return loadLastRun(*file, named); },
        [this, known](const Fallible<std::optional<RunRows>> &found) {
            m_isLoading = found && *found;
            if (!found)
                return refuseFile(found.problem());
            if (*found)
                finishLoading(**found, known);
        });
}

void TabRuns::finishLoading(const RunRows &rows, const KnownList &known)
{
    inBackground(
        tr("Reading the rest of the file…"),
        [rows, named = isNamed(), known] { return loadRestOfFile(rows, named, known); },
        [this, wasLoaded = m_wasLoaded](const Fallible<RestOfFile> &rest) {
            m_isLoading = false;
            std::unique_ptr<Run> before = std::move(m_beforeLoading);
            if (!rest) {
                m_wasLoaded = wasLoaded;
                m_run.swap(before);
                Q_EMIT replaced();
                return refuseFile(rest.problem());
            }
            m_isOnTrial = false;
            m_lacksSecrets = true;
            m_earlier = rest->earlier;
            Q_EMIT loaded(rest->list);
        });
    m_wasLoaded = true;
    m_beforeLoading = std::move(m_run);
    setRun(rows);
}

void TabRuns::refuseFile(const Problem &problem)
{
    m_isUnreadable = true;
    if (std::exchange(m_isOnTrial, false))
        useFile(RunFolder::newEntry());
    Q_EMIT refused(problem.message);
}

void TabRuns::open(const QString &path)
{
    m_isOnTrial = true;
    load(path, {});
}

void TabRuns::lookForNewRuns()
{
    if (!isNamed() || isBusy() || !m_run->rows().file() || m_run->rows().hasUnsavedRows())
        return;
    runInBackground(
        this, [rows = m_run->rows()] { return isOutdated(rows); },
        [this, choice = m_latestChoice](const Fallible<bool> &isSo) {
            if (isSo && *isSo && choice == m_latestChoice)
                Q_EMIT outdated();
        });
}

void TabRuns::fetch(const std::shared_ptr<const RunList> &list, const RunSettings &settings)
{
    // A new run may be meant to go without them, so it is refused only once.
    if (const auto problem = missingSecrets(settings); problem && !std::exchange(m_warnedOfSecrets, true)) {
        Q_EMIT refused(tr("%1 To go without, press Fetch once more.").arg(problem->message));
        return;
    }
    if (!m_file || m_isUnreadable)
        useFile(m_isUnreadable ? RunFolder::newEntry() : m_entry);
    m_start = Start::Wanted;
    inBackground(
        tr("Saving the list…"),
        [file = m_file, named = isNamed(), settings, list, wasLoaded = m_wasLoaded, known = history()] {
            BatchRequest request{
                .settings = withPageFacts(settings), .list = list, .keptRuns = runsKeptIn(named)};
            // Its text has come from a file too, and has lost its passwords there.
            if (wasLoaded) {
                auto marked = std::make_shared<RunList>(*list);
                marked->cameFromRunFile = true;
                request.list = marked;
            }
            return addRun(*file, named, request, known);
        },
        [this](const NewRun &added) {
            if (!added.batch) {
                Q_EMIT refused(added.batch.problem().message);
                return;
            }
            m_unexportedBefore = std::max(m_unexportedBefore, unexportedTime());
            m_earlier = added.earlier;
            setRun(added.batch->rows);
            start(*added.batch, true);
            if (added.unsaved)
                Q_EMIT failed(tr("This run is not being saved. %1").arg(added.unsaved->message));
        });
}

void TabRuns::fetchAgain(const QList<qsizetype> &indexes, const RunSettings &settings)
{
    const RunRows &rows = m_run->rows();
    if (const auto problem = missingSecrets(settings)) {
        Q_EMIT refused(problem->message);
        return;
    }
    m_start = Start::Wanted;
    inBackground(
        tr("Getting ready…"),
        [rows, indexes,
         request = BatchRequest{.settings = withPageFacts(settings), .keptRuns = runsKeptIn(isNamed())}] {
            const auto batch = prepareRepeat(rows, indexes, request);
            const auto changedSince = !batch && rows.file() ? isOutdated(rows) : false;
            return std::pair(batch, changedSince && *changedSince);
        },
        [this](const std::pair<Fallible<ReadyBatch>, bool> &prepared) {
            const auto &[batch, isStale] = prepared;
            if (batch)
                return start(*batch, false);
            if (!isStale) {
                Q_EMIT refused(batch.problem().message);
                return;
            }
            Q_EMIT outdated();
            Q_EMIT failed(
                tr("%1 Nothing was fetched, and it has been opened again.").arg(batch.problem().message));
        });
}

void TabRuns::preview(const std::shared_ptr<const RunList> &list, const RunSettings &settings)
{
    inBackground(
        tr("Getting ready…"),
        [list, settings] {
            return preparePreview({settings, list}).rows;
        },
        [this](const RunRows &rows) { setStandIn(std::make_unique<Run>(rows, m_workspace.pool)); });
}

void TabRuns::showRun(int number, const QString &comparedWith)
{
    if (number == m_run->rows().info().number && comparedWith.isEmpty())
        return setStandIn(nullptr);
    m_opening = number;
    runInBackground(
        this,
        [file = m_run->rows().file(), number, comparedWith] { return loadRun(*file, number, comparedWith); },
        [this, choice = ++m_latestChoice](const Fallible<RunRows> &rows) {
            if (choice != m_latestChoice)
                return;
            if (rows)
                return setStandIn(std::make_unique<Run>(*rows, m_workspace.pool));
            m_opening = 0;
            Q_EMIT refused(rows.problem().message);
            Q_EMIT changed();
        });
    Q_EMIT changed();
}

void TabRuns::cancel()
{
    if (m_start == Start::Wanted) {
        m_start = Start::Cancelled;
        Q_EMIT changed();
    } else {
        setStandIn(nullptr);
    }
    m_run->cancel();
}

void TabRuns::saveAs(const QString &path)
{
    inBackground(
        tr("Saving…"), [rows = m_run->rows(), path] { return batchfetch::saveAs(rows, path); },
        [this, path, before = m_file->path()](const std::optional<Problem> &problem) {
            if (m_file->path() != before)
                m_folder.discard(std::exchange(m_entry, m_file->path()));
            if (problem)
                Q_EMIT refused(problem->message);
            else
                Q_EMIT savedAs(path);
        });
}

std::optional<Problem> TabRuns::missingSecrets(const RunSettings &settings) const
{
    return m_lacksSecrets ? m_run->rows().info().settings.checkSecrets(settings.typed, Naming::Labels)
                          : std::nullopt;
}

void TabRuns::useFile(const QString &entry)
{
    m_entry = entry;
    m_file = m_folder.fileOf(m_entry);
    m_isUnreadable = false;
}

void TabRuns::setRun(const RunRows &rows)
{
    m_standIn.reset();
    m_run = std::make_unique<Run>(rows, m_workspace.pool, &m_workspace.bodies);
    connect(m_run.get(), &Run::ticked, this, &TabRuns::ticked);
    connect(m_run.get(), &Run::noticed, this, &TabRuns::noticed);
    connect(m_run.get(), &Run::finished, this, &TabRuns::forgetDroppedRuns);
    connect(m_run.get(), &Run::finished, this, &TabRuns::finished);
    Q_EMIT replaced();
}

void TabRuns::setStandIn(std::unique_ptr<Run> run)
{
    dropPendingReads();
    // The one before lasts until the table has let go of it.
    if (const auto before = std::exchange(m_standIn, std::move(run)); before || m_standIn)
        Q_EMIT replaced();
    Q_EMIT changed();
}

void TabRuns::dropPendingReads()
{
    m_opening = 0;
    ++m_latestChoice;
}

void TabRuns::forgetDroppedRuns()
{
    if (isNamed() || m_earlier.size() < keptRuns)
        return;
    if (const auto kept = m_file->runNumbers())
        m_earlier.removeIf([&](const RunSummary &run) { return !kept->contains(run.number); });
}

void TabRuns::start(ReadyBatch batch, bool isNewRun)
{
    if (m_start == Start::Cancelled) {
        batch.indexes.clear();
        batch.keptRuns = 0;
    }
    m_lacksSecrets = false;
    m_run->start(std::move(batch));
    Q_EMIT started(isNewRun);
}

} // namespace batchfetch::ui
