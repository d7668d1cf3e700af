#include "fetch_command.h"

#include "runs/store/run_file.h"
#include "system/process.h"

#include <QFileInfo>

namespace batchfetch::cli {
namespace {

ExitCode exitCodeFor(const Run &run, const std::optional<RowChoice> &failOn)
{
    const Tally &tally = run.rows().tally();
    const bool lacksRows = run.rows().info().isUnfinishedCrawl();
    if (failOn) {
        if (failOn->hasAnyOf(tally))
            return SomeBroken;
        return run.wasStopped() || lacksRows || tally.leftToFetch() > 0 || tally.answered() == 0 ? SomeUnsure
                                                                                                 : AllPassed;
    }
    if (tally.count(Verdict::Broken) + tally.count(Verdict::Mismatch) > 0)
        return SomeBroken;
    return tally.notPassed() > 0 || lacksRows ? SomeUnsure : AllPassed;
}

} // namespace

FetchCommand::FetchCommand(const CommandLine &command, Output &output, StatusLine &status)
    : m_command(command), m_output(output), m_status(status)
{
}

void FetchCommand::execute(Job job)
{
    m_pool.emplace(job.request ? job.request->settings->options.concurrency : 1);
    m_run = std::make_unique<Run>(*m_pool);
    m_awaitsEnd = job.writesAtEnd();
    m_run->setRows(std::move(job.rows));
    m_updater = std::move(job.updater);
    connect(m_run.get(), &Run::started, this, [this] { m_hasStarted = true; });
    connect(m_run.get(), &Run::resultsArrived, this, &FetchCommand::writeRows);
    connect(m_run.get(), &Run::ticked, this, &FetchCommand::tick);
    connect(m_run.get(), &Run::noticed, this, [this](const QString &sentence) { m_status.notice(sentence); });
    connect(m_run.get(), &Run::finished, this, &FetchCommand::onFinished);
    if (job.request) {
        catchStopSignals();
        job.unfinished ? m_run->fetchAgain(*job.unfinished, *job.request) : m_run->start(*job.request);
    } else {
        writeRows();
    }
    QCoreApplication::exec();
    finish();
}

void FetchCommand::onFinished()
{
    if (!m_hasStarted)
        fail(m_run->failure()->message);
    if (std::exchange(m_awaitsEnd, false)) {
        m_status.clear();
        const auto unprepared = m_output.prepare(ReportLayout::of(m_run->rows()));
        if (const auto problem = unprepared ? unprepared : m_output.begin())
            fail(problem->message);
    }
    writeRows();
}

void FetchCommand::writeRows()
{
    if (m_writing || m_awaitsEnd)
        return;
    const auto rows = m_run->rows().takeDoneRows(m_nextRow, m_output.neededParts());
    if (!rows)
        fail(rows.problem().message);
    if (rows->isEmpty()) {
        if (!m_run->isRunning())
            finish();
        return m_status.showProgress(m_run->progress(), m_run->status());
    }
    for (const Row &row : *rows) {
        if (!m_flags.only || m_flags.only->has(row))
            m_output.add(row);
        if (m_updater)
            m_updater->add(row);
    }
    m_status.clear();
    m_writing = true;
    m_output.flushInBackground([this](const std::optional<Problem> &problem) {
        if (problem)
            fail(problem->message);
        m_writing = false;
        writeRows();
    });
}

void FetchCommand::tick()
{
    if (isAskedToStop())
        m_run->cancel();
    if (!m_writing)
        m_status.showProgress(m_run->progress(), m_run->status());
}

void FetchCommand::writeUpdatedList()
{
    const QString &path = m_command.updatedList;
    const auto list = m_updater->write(m_updater->moves(), m_command.annotates);
    if (const auto problem = list ? exportBytes(list->bytes, path) : list.problem())
        fail(problem->message);
    QString notice =
        Text::tr("Wrote the list to %1, with %2 replaced.")
            .arg(printable(path), counted(list->replaced, Text::tr("%1 URL"), Text::tr("%1 URLs")));
    appendSentence(notice, list->noticeFor(path));
    m_status.notice(notice);
}

void FetchCommand::summarise()
{
    const RunRows &rows = m_run->rows();
    QStringList lines{m_run->status(), m_run->changes(), m_output.notice()};
    // The remarks are of use to those who check their own site.
    const RunInfo &run = rows.info();
    const bool isOwnSite =
        !run.layout.sitemaps.isEmpty() || run.settings.values.contains(QStringLiteral("expect-indexable"));
    for (const SummaryGroup &remark : isOwnSite ? Summary::of(rows).remarks : QList<SummaryGroup>())
        lines.append(Text::tr("%1. %2").arg(remark.headline, remark.whichRows));
    if (run.isUnfinishedCrawl())
        lines.append(Text::tr("This run has not ended, so it may lack links. To finish it, use --resume."));
    if (!isAskedToStop())
        lines += m_run->hints();
    if (rows.file() && m_flags.action != Action::Report && !m_run->failure()) {
        lines.append(Text::tr("Saved as run %1 in %2.")
                         .arg(QString::number(rows.info().number), rows.file()->shownName()));
        if (m_run->wasStopped())
            lines.append(howToResume());
    }
    lines.removeAll(QString());
    for (const QString &line : std::as_const(lines))
        m_status.notice(line);
}

QString FetchCommand::howToResume() const
{
    QStringList secrets = m_run->rows().info().settings.secrets;
    for (QString &name : secrets)
        name = nameOf(name, Naming::Flags);
    const QString advice = secrets.isEmpty()
                               ? Text::tr("To resume:")
                               : Text::tr("To resume, add %1 to:").arg(secrets.join(Text::tr(" and ")));
    const RunRows &rows = m_run->rows();
    QStringList more;
    // A row that was waiting for a retry has its last attempt as its result.
    const Settings &settings = rows.info().settings.values;
    if ((settings.contains(QStringLiteral("patient")) || settings.contains(QStringLiteral("retries"))) &&
        rows.tally().count(Verdict::Unsure) > 0)
        more += {QStringLiteral("--redo"), QStringLiteral("unsure")};
    if (rows.info().layout.linkRules.findsLinks() && !m_flags.compareWith.isEmpty())
        more += {QStringLiteral("--compare"), m_flags.compareWith};
    return advice + QLatin1String("\n  ") + resumeCommand(m_flags, more);
}

void FetchCommand::finish()
{
    m_status.clear();
    m_output.setRun(m_run->rows().info());
    // If one of the two files cannot be written, the other is still wanted.
    const auto unwritten = m_output.finish();
    unwritten ? m_status.error(unwritten->message) : summarise();
    if (m_updater)
        writeUpdatedList();
    if (unwritten)
        abandon();
    if (const auto &failure = m_run->failure()) {
        fail(QFileInfo::exists(m_flags.file)
                 ? Text::tr("%1 What was saved before is kept. %2").arg(failure->message, howToResume())
                 : failure->message);
    }
    const Tally &tally = m_run->rows().tally();
    if (tally.unsavedBodies() > 0)
        fail(tally.describeUnsavedBodies());
    // The sender of a signal, such as a build server at its time limit, may never read the output.
    if (m_flags.action != Action::Report && !isAskedToStop()) {
        if (const auto problem = m_run->markDelivered())
            m_status.notice(
                Text::tr("%1 The next run will report the same changes again.").arg(problem->message));
    }
    exitProcess(exitCodeFor(*m_run, m_flags.failOn));
}

void FetchCommand::fail(const QString &message)
{
    m_status.error(message);
    abandon();
}

void FetchCommand::abandon()
{
    // Destroying the run saves the rows that are done, and removes half-written bodies.
    m_run.reset();
    m_output.discard();
    exitProcess(BadUsage);
}

} // namespace batchfetch::cli
