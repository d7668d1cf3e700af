#pragma once

#include "job/progress_text.h"

namespace batchfetch::cli {

/// Standard error: notices, errors and, on a terminal, a progress bar that keeps out of their way.
class StatusLine {
public:
    explicit StatusLine(bool quiet);

    void notice(const QString &text);
    /// Shown even when quiet.
    void error(const QString &text);
    void showProgress(const Progress &progress, std::chrono::milliseconds elapsed);
    /// Takes the bar off the screen, before something else is written there.
    void clear();

private:
    bool m_quiet;
    bool m_drawsBar;
    bool m_barShown = false;
    ProgressText m_progressText;
};

} // namespace batchfetch::cli
