#pragma once

#include <batchfetch/fetch_result.h>

namespace batchfetch {

enum class Verdict {
    Ok,         ///< 2xx or 304, with no redirect.
    Redirected, ///< The same after redirects, or a redirect left unfollowed.
    Unsure,     ///< A browser might well get through: a timeout, a refusal such as 403, and the like.
    Unchecked,  ///< The batch was stopped first, or this computer, its network or its proxy failed.
    Mismatch,   ///< Missed what was expected of it. judge() expects nothing and never gives it.
    Broken,     ///< Everything else.
    Skipped,    ///< Left out on request. Only the programs give it.
};

/// The name in reports, such as "unsure".
QString verdictName(Verdict verdict);

struct Judgement {
    Verdict verdict = Verdict::Unchecked;
    /// One line for a person: what the status means, then FetchResult::message.
    QString message;
};

/// The programs' policy on what is broken. Nothing in fetching depends on it, so it is free to be replaced.
/// Safe in any thread.
[[nodiscard]] Judgement judge(const FetchResult &result);

} // namespace batchfetch
