#pragma once

#include "job/tally.h"
#include "output.h"
#include "status_line.h"

#include <QElapsedTimer>
#include <QTimer>

namespace batchfetch::cli {

/// Runs one batch, and streams its rows to the output. On SIGINT or SIGTERM it cancels, writes the remaining
/// rows and dies of that signal, so that a calling shell sees the interrupt.
class FetchCommand : public QObject {
public:
    FetchCommand(const UrlList &list, ListShape shape, FetchOptions options, Output &output,
                 StatusLine &status);

    /// Runs the event loop, and then ends the process.
    [[noreturn]] void run();

private:
    void flush();
    void tick();
    [[noreturn]] void finish();
    [[noreturn]] void fail(const QString &message);
    [[nodiscard]] ExitCode exitCode() const;
    [[nodiscard]] std::chrono::milliseconds elapsed() const
    {
        return std::chrono::milliseconds(m_clock.elapsed());
    }

    const UrlList &m_list;
    ListShape m_shape;
    FetchOptions m_options;
    Output &m_output;
    StatusLine &m_status;
    FetchPool m_pool;
    std::unique_ptr<BatchFetcher> m_fetcher;
    Tally m_tally;
    Progress m_progress;
    QElapsedTimer m_clock;
    QTimer m_ticker;
};

} // namespace batchfetch::cli
