#pragma once

#include <batchfetch/fetch_result.h>

namespace batchfetch {

enum class Verdict {
    Ok,         ///< The status is 2xx or 304, with no redirect.
    Redirected, ///< The status is 2xx or 304 after redirects, or a redirect was not followed.
    Unsure,     ///< A browser might succeed, for example after a timeout or a refusal such as 403.
    Unchecked,  ///< The batch was stopped first, or this computer, its network or its proxy failed.
    Mismatch,   ///< The row failed an expectation. judge() has no expectations and never returns this.
    Broken,     ///< The row failed in any other way.
    Skipped,    ///< The user asked to skip the row. judge() never returns this.
};

/// The name in reports, such as "unsure".
QString verdictName(Verdict verdict);

struct Judgement {
    Verdict verdict = Verdict::Unchecked;
    /// One line for a person: what the status means, then FetchResult::message.
    QString message;
};

/// The programs' policy on what counts as broken. Fetching does not depend on it, so you may use your own
/// instead. It is safe in any thread.
[[nodiscard]] Judgement judge(const FetchResult &result);

} // namespace batchfetch
