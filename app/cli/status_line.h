#pragma once

#include <batchfetch/batch_fetcher.h>

namespace batchfetch::cli {

/// Standard error: notices, errors and, on a terminal, a progress bar that keeps out of their way.
class StatusLine {
public:
    explicit StatusLine(bool quiet);

    void notice(const QString &text);
    /// Shown even when quiet.
    void error(const QString &text);
    void showProgress(const Progress &progress, const QString &words);
    /// Takes the bar off the screen, before something else is written there.
    void clear();

private:
    bool m_quiet;
    bool m_drawsBar;
    bool m_barShown = false;
};

} // namespace batchfetch::cli
