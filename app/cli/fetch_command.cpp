#include "fetch_command.h"

#include "stop_signals.h"

namespace batchfetch::cli {
namespace {

ExitCode exitCodeFor(const Tally &tally)
{
    if (tally.count(Verdict::Broken) + tally.count(Verdict::Mismatch) > 0)
        return SomeBroken;
    return tally.notPassed() > 0 ? SomeUnsure : AllPassed;
}

} // namespace

FetchCommand::FetchCommand(std::unique_ptr<Run> run, Output &output, StatusLine &status)
    : m_run(std::move(run)), m_output(output), m_status(status)
{
    connect(m_run.get(), &Run::resultsArrived, this, &FetchCommand::writeRows);
    connect(m_run.get(), &Run::ticked, this, &FetchCommand::tick);
    connect(m_run.get(), &Run::finished, this, &FetchCommand::finish);
}

void FetchCommand::execute(const RunSettings &settings)
{
    catchStopSignals();
    // An output that cannot take even the heading is found before any request.
    writeRows();
    if (const auto problem = m_run->start(settings))
        fail(problem->message);
    QCoreApplication::exec();
    finish();
}

void FetchCommand::writeRows()
{
    m_status.clear();
    if (const auto problem = m_output.write([this] { return m_run->takeNextRow(); }))
        fail(problem->message);
    m_status.showProgress(m_run->progress(), m_run->status());
}

void FetchCommand::tick()
{
    if (isAskedToStop())
        m_run->cancel();
    m_status.showProgress(m_run->progress(), m_run->status());
}

void FetchCommand::finish()
{
    m_status.clear();
    if (const auto problem = m_output.finish())
        fail(problem->message);
    m_status.notice(m_run->status());
    const QStringList hints = isAskedToStop() ? QStringList() : m_run->hints();
    for (const QString &hint : hints)
        m_status.notice(hint);
    const Tally &tally = m_run->rows().tally();
    if (tally.unsavedBodies() > 0)
        fail(tally.describeUnsavedBodies());
    leave(exitCodeFor(tally));
}

void FetchCommand::fail(const QString &message)
{
    m_run.reset(); // so that no half-written body is left
    m_status.error(message);
    leave(BadUsage);
}

} // namespace batchfetch::cli
