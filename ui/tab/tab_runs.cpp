#include "tab/tab_runs.h"

#include <QFileInfo>

namespace batchfetch::ui {

TabRuns::TabRuns(Workspace &workspace, const RunFolder &folder, QObject *parent)
    : QObject(parent), m_workspace(workspace), m_folder(folder), m_run(workspace.pool)
{
    m_run.keepBodies(workspace.bodies);
    connect(&m_run, &Run::started, this, &TabRuns::onStarted);
    connect(&m_run, &Run::ticked, this, &TabRuns::ticked);
    connect(&m_run, &Run::noticed, this, &TabRuns::noticed);
    connect(&m_run, &Run::finished, this, &TabRuns::onFinished);
}

void TabRuns::setState(State state)
{
    m_state = state;
    Q_EMIT changed();
}

template <typename Work, typename Done>
void TabRuns::runInState(State state, Work work, Done done)
{
    dropPendingReads();
    runInBackground(this, std::move(work), [this, done](const auto &result) {
        m_state = State::Idle;
        done(result);
        Q_EMIT changed();
    });
    setState(state);
}

void TabRuns::setView(View view, const RunRows &rows)
{
    dropPendingReads();
    m_otherRun.setRows(rows);
    if (std::exchange(m_view, view) != View::LastRun || view != View::LastRun)
        Q_EMIT replaced();
    Q_EMIT changed();
}

QList<RunSummary> TabRuns::history() const
{
    return m_run.rows().file() ? m_earlierRuns + QList{RunSummary::of(m_run.rows())} : QList<RunSummary>();
}

int TabRuns::chosenRun() const
{
    return m_opening > 0 ? m_opening : shown().rows().info().number;
}

QString TabRuns::status() const
{
    switch (m_state) {
    case State::OpeningRows: return tr("Opening the results…");
    case State::OpeningHistory: return tr("Reading the rest of the file…");
    case State::Starting: return tr("Saving the list…");
    case State::Previewing:
    case State::Restarting: return tr("Getting ready…");
    case State::Cancelling: return tr("Cancelling…");
    case State::Deciding:
    case State::SavingAs: return tr("Saving…");
    case State::Idle:
    case State::Fetching: break;
    }
    return m_opening > 0 ? tr("Opening run %1…").arg(m_opening) : shown().status();
}

QString TabRuns::discardWarning(Discarding what) const
{
    const RunRows &rows = m_run.rows();
    const bool losesFile = what == Discarding::Tab && !isNamed();
    const bool isExported = m_exportedUpTo.first == rows.runId();
    if (losesFile && rows.tally().decided() > 0)
        return tr("Closing “%1” discards your decisions on its rows. To keep them, use File > Save Run As.");
    if (losesFile && m_wasLoaded && rows.info().number > 1 && !isExported)
        return tr("Closing “%1” discards its runs, so the next fetch will have nothing to be compared with.");
    const auto unexported =
        losesFile && !isExported ? std::max(unexportedTime(), m_unexportedBefore) : unexportedTime();
    if (unexported <= m_workspace.confirmDiscardAfter)
        return {};
    if (losesFile)
        return tr("Closing “%1” discards results that took a while and have not been exported.");
    // Unless saving has failed, rows that are not committed yet are saved when the run is destroyed.
    const bool isOnDisk =
        rows.file() && !rows.file()->path().isEmpty() && !(m_run.failure() && rows.hasUnsavedRows());
    return isOnDisk ? QString()
                    : tr("The results for “%1” took a while, and are neither saved nor exported.");
}

std::chrono::milliseconds TabRuns::unexportedTime() const
{
    const RunRows &rows = m_run.rows();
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
    return m_state == State::Starting || m_state == State::Restarting || m_state == State::Fetching ||
           (m_view != View::LastRun && m_run.hasResults());
}

void TabRuns::cancel()
{
    if (m_state == State::Starting || m_state == State::Restarting)
        setState(State::Cancelling);
    else
        setView(View::LastRun);
    m_run.cancel();
}

void TabRuns::useFile(const QString &entry)
{
    m_entry = entry;
    m_file = m_folder.fileOf(m_entry);
    m_fileState = FileState::Usable;
}

void TabRuns::open(const QString &path)
{
    load(path, {});
    m_fileState = FileState::Unconfirmed;
}

void TabRuns::load(const QString &entry, const KnownList &known)
{
    useFile(entry);
    if (!isNamed() && !QFileInfo::exists(m_file->path()))
        return;
    runInState(
        State::OpeningRows, [file = m_file, named = isNamed()] { return loadLastRun(*file, named); },
        [this, known](const Fallible<std::optional<RunRows>> &found) {
            if (!found)
                refuseFile(found.problem());
            else if (*found)
                finishLoading(**found, known);
        });
}

void TabRuns::finishLoading(const RunRows &rows, const KnownList &known)
{
    m_historyRead.cancel();
    runInState(
        State::OpeningHistory,
        [rows, named = isNamed(), known] { return loadRestOfFile(rows, named, known); },
        [this, before = m_run.rows()](const Fallible<RestOfFile> &rest) {
            if (!rest) {
                m_run.setRows(before);
                Q_EMIT replaced();
                return refuseFile(rest.problem());
            }
            if (std::exchange(m_fileState, FileState::Usable) == FileState::Unconfirmed)
                Q_EMIT opened(m_entry);
            if (m_secrets == Secrets::Present)
                m_secrets = Secrets::Missing;
            m_wasLoaded = true;
            m_earlierRuns = rest->earlier;
            Q_EMIT loaded(rest->list);
        });
    m_view = View::LastRun;
    m_run.setRows(rows);
    Q_EMIT replaced();
}

void TabRuns::refuseFile(const Problem &problem)
{
    if (m_fileState == FileState::Unconfirmed)
        useFile(RunFolder::newEntry());
    else
        m_fileState = FileState::Unreadable;
    Q_EMIT refused(problem.message);
}

void TabRuns::lookForNewRuns()
{
    if (!isNamed() || isBusy() || m_opening > 0 || !m_run.rows().file() || m_run.rows().hasUnsavedRows())
        return;
    m_read.start([rows = m_run.rows()] { return isOutdated(rows); },
                 [this](const Fallible<bool> &hasChanged) {
                     if (hasChanged && *hasChanged)
                         Q_EMIT outdated();
                 });
}

void TabRuns::dropPendingReads()
{
    m_opening = 0;
    m_read.cancel();
}

void TabRuns::preview(const std::shared_ptr<const RunList> &list, const RunSettings &settings)
{
    runInState(
        State::Previewing, [list, settings] { return Preview::of(list, settings.checks).rows; },
        [this](const RunRows &rows) { setView(View::Preview, rows); });
}

void TabRuns::showRun(int number, const QString &comparedWith)
{
    if (number == m_run.rows().info().number && comparedWith.isEmpty())
        return setView(View::LastRun);
    m_opening = number;
    m_read.start(
        [file = m_run.rows().file(), number, comparedWith] { return loadRun(*file, number, comparedWith); },
        [this](const Fallible<RunRows> &rows) {
            if (rows)
                return setView(View::OtherRun, *rows);
            m_opening = 0;
            Q_EMIT refused(rows.problem().message);
            Q_EMIT changed();
        });
    Q_EMIT changed();
}

void TabRuns::saveAs(const QString &path)
{
    runInState(
        State::SavingAs, [rows = m_run.rows(), path] { return batchfetch::saveAs(rows, path); },
        [this, path, before = m_file->path()](const std::optional<Problem> &problem) {
            if (m_file->path() != before)
                m_folder.discard(std::exchange(m_entry, m_file->path()));
            if (problem)
                Q_EMIT refused(problem->message);
            else
                Q_EMIT savedAs(path);
        });
}

void TabRuns::changeDecisions(const DecisionWork &work, const std::function<void(const Decided &)> &done)
{
    runInState(
        State::Deciding, [work, rows = m_run.rows()] { return work(rows); },
        [this, done](const Fallible<Decided> &decided) {
            if (!decided) {
                lookForNewRuns();
                Q_EMIT failed(tr("The decision was not saved. %1").arg(decided.problem().message));
                return;
            }
            m_run.updateRows(decided->rows);
            done(*decided);
        });
}

RunRequest TabRuns::requestWith(const RunSettings &settings) const
{
    // A file that the user has named may hold a year of nightly runs, so it keeps them all.
    return {.settings = std::make_shared<RunSettings>(settings),
            .file = m_file,
            .keptRuns = isNamed() ? 0 : keptRuns};
}

std::optional<Problem> TabRuns::missingSecrets(const RunSettings &settings) const
{
    if (m_secrets == Secrets::Present)
        return std::nullopt;
    return m_run.rows().info().settings.checkSecrets(settings.typed, Naming::Labels);
}

void TabRuns::fetch(const std::shared_ptr<const RunList> &list, const RunSettings &settings)
{
    // The user may mean to fetch without the secrets, so this is refused only once.
    if (const auto problem = missingSecrets(settings); problem && m_secrets == Secrets::Missing) {
        m_secrets = Secrets::ReportedMissing;
        Q_EMIT refused(tr("%1 To go without, press Fetch once more.").arg(problem->message));
        return;
    }
    if (!m_file || m_fileState == FileState::Unreadable)
        useFile(m_file ? RunFolder::newEntry() : m_entry);
    dropPendingReads();
    m_pending = {requestWith(settings), true, history(), unexportedTime()};
    const auto marked = std::make_shared<RunList>(*list);
    marked->cameFromRunFile = list->cameFromRunFile || m_wasLoaded;
    m_pending.request.list = marked;
    m_run.start(m_pending.request);
    setState(State::Starting);
}

void TabRuns::fetchAgain(const QList<qsizetype> &indexes, const RunSettings &settings)
{
    if (const auto problem = missingSecrets(settings)) {
        Q_EMIT refused(problem->message);
        return;
    }
    dropPendingReads();
    m_pending = {requestWith(settings), false};
    m_run.fetchAgain(indexes, m_pending.request);
    setState(State::Restarting);
}

void TabRuns::onStarted()
{
    const PendingStart pending = std::exchange(m_pending, {});
    m_state = State::Fetching;
    m_secrets = Secrets::Present;
    if (pending.isNewRun) {
        m_unexportedBefore = std::max(m_unexportedBefore, pending.unexported);
        setEarlierRuns(pending.history);
        // Another program may have added or changed runs.
        m_historyRead.start(
            [rows = m_run.rows(), known = pending.history] { return runsBefore(rows, known); },
            [this](const QList<RunSummary> &runs) {
                setEarlierRuns(runs);
                Q_EMIT changed();
            });
        m_view = View::LastRun;
        m_otherRun.setRows(RunRows());
        Q_EMIT replaced();
    }
    Q_EMIT started(pending.isNewRun);
    if (pending.notSaved)
        Q_EMIT failed(tr("This run is not being saved. %1").arg(pending.notSaved->message));
    Q_EMIT changed();
}

void TabRuns::onFinished()
{
    if (m_state != State::Fetching)
        return onRefused(Problem(*m_run.failure()));
    m_state = State::Idle;
    setEarlierRuns(m_earlierRuns);
    Q_EMIT finished();
}

void TabRuns::onRefused(const Problem &problem)
{
    // Nobody asked for an automatic file, so a problem with it must not keep the user from fetching.
    if (m_state == State::Starting && !isNamed() && m_pending.request.file) {
        m_pending.request.file = nullptr;
        m_pending.notSaved = problem;
        return m_run.start(m_pending.request);
    }
    const bool mayBeOutdated = !std::exchange(m_pending, {}).isNewRun && m_run.rows().file();
    runInState(
        m_state, [mayBeOutdated, rows = m_run.rows()] { return mayBeOutdated ? isOutdated(rows) : false; },
        [this, problem](const Fallible<bool> &hasChanged) {
            if (!hasChanged || !*hasChanged) {
                Q_EMIT refused(problem.message);
                return;
            }
            Q_EMIT outdated();
            Q_EMIT failed(tr("%1 Nothing was fetched, and it has been opened again.").arg(problem.message));
        });
}

/// Leaves out the runs that the file no longer has.
void TabRuns::setEarlierRuns(const QList<RunSummary> &runs)
{
    m_earlierRuns = runs;
    m_earlierRuns.removeIf([&](const RunSummary &run) { return run.number >= m_run.rows().info().number; });
    if (isNamed() || m_earlierRuns.size() < keptRuns)
        return;
    if (const auto kept = m_file->runNumbers())
        m_earlierRuns.removeIf([&](const RunSummary &run) { return !kept->contains(run.number); });
}

} // namespace batchfetch::ui
