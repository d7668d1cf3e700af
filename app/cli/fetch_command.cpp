#include "fetch_command.h"

#include "job/rows.h"
#include "support/text.h"

#include <csignal>
#include <cstdlib>
#include <ctime>

namespace batchfetch::cli {
namespace {

std::atomic<int> caughtSignal = 0;

void dieOf(int number)
{
    std::signal(number, SIG_DFL);
    std::raise(number);
}

/// A later signal ends a process that is stuck on a full pipe. One that comes at once is only an echo:
/// timeout(1) sends its signal twice.
void catchSignal(int number)
{
    static std::atomic<std::time_t> firstCaughtAt = 0;
    if (caughtSignal.exchange(number) == 0)
        firstCaughtAt = std::time(nullptr);
    else if (std::time(nullptr) - firstCaughtAt >= 2)
        dieOf(number);
}

/// Skips the destructors: ~QCoreApplication would wait for name lookups, which cannot be aborted.
[[noreturn]] void leave(ExitCode code)
{
    if (const int number = caughtSignal)
        dieOf(number);
    std::_Exit(code);
}

} // namespace

FetchCommand::FetchCommand(const UrlList &list, ListShape shape, FetchOptions options, Output &output,
                           StatusLine &status)
    : m_list(list), m_shape(shape), m_options(std::move(options)), m_output(output), m_status(status),
      m_pool(m_options.concurrency), m_fetcher(std::make_unique<BatchFetcher>(m_pool))
{
    connect(m_fetcher.get(), &BatchFetcher::resultReady, this, [this](const FetchResult &result) {
        const ReportRow row = reportRow(m_list, result);
        m_tally.add(row);
        m_output.add(row);
    });
    connect(m_fetcher.get(), &BatchFetcher::progressChanged, this, [this](const Progress &progress) {
        m_progress = progress;
        flush();
    });
    connect(m_fetcher.get(), &BatchFetcher::finished, this, &FetchCommand::finish);
    m_ticker.callOnTimeout(this, &FetchCommand::tick);
}

void FetchCommand::run()
{
    std::signal(SIGINT, catchSignal);
    std::signal(SIGTERM, catchSignal);
    flush();
    m_clock.start();
    if (const auto refusal = m_fetcher->start(m_list.urls(), m_options))
        fail(refusal->message);
    m_ticker.start(std::chrono::milliseconds(50));
    QCoreApplication::exec();
    finish();
}

void FetchCommand::flush()
{
    if (!m_output.hasRowsToFlush())
        return;
    m_status.clear();
    if (const auto problem = m_output.flush())
        fail(problem->message);
    m_status.showProgress(m_progress, elapsed());
}

void FetchCommand::tick()
{
    if (caughtSignal != 0)
        m_fetcher->cancel();
    m_status.showProgress(m_progress, elapsed());
}

void FetchCommand::finish()
{
    m_status.notice(m_tally.summary(elapsed()));
    if (caughtSignal == 0) {
        const QStringList hints = m_tally.hints(m_options, m_shape, Naming::Flags);
        for (const QString &hint : hints)
            m_status.notice(hint);
    }
    if (m_tally.unsavedBodies() > 0)
        fail(m_tally.describeUnsavedBodies());
    leave(exitCode());
}

void FetchCommand::fail(const QString &message)
{
    m_fetcher.reset(); // so that no half-written body is left
    m_status.error(message);
    leave(BadUsage);
}

ExitCode FetchCommand::exitCode() const
{
    if (m_tally.count(Verdict::Broken) + m_tally.count(Verdict::Mismatch) > 0)
        return SomeBroken;
    return m_tally.count(Verdict::Unsure) + m_tally.count(Verdict::Unchecked) > 0 ? SomeUnsure : AllPassed;
}

} // namespace batchfetch::cli
