#pragma once

#include "base/cause.h"
#include "checks/page/page_reader.h"

namespace batchfetch {

/// A reason to think that a page with a good status is not the one that was asked for.
struct Suspicion {
    CauseId cause;
    /// The evidence, and what to do.
    QString message;
    /// It rests on where the redirects ended, which is no fault if that is where they were meant to.
    bool isOfDestination = false;
};

/// The way that a row has taken.
struct RedirectChain {
    explicit RedirectChain(const FetchResult &response);

    /// Each URL that was asked for. There is one at least.
    QList<WebUrl> urls;
    bool leadsToFragment;
};

/// For a 2xx, and a `page` that has kept its start.
std::optional<Suspicion> suspicionOf(const Page &page, const RedirectChain &way);

bool isHomePage(const WebUrl &url);
/// Or is another name for it.
bool meansHomePage(const WebUrl &url);

} // namespace batchfetch
