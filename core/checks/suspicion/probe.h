#pragma once

#include "checks/suspicion/page_fingerprint.h"
#include "checks/suspicion/suspicion.h"

namespace batchfetch {

/// The origins that a row calls for a probe of: none unless it has ended with a 2xx, and else the one that
/// was asked and the one that answered.
QList<WebUrl> originsToProbe(const FetchResult &row);

/// What an origin has given for a made-up path, with a good status.
class CatchAll {
public:
    CatchAll(const FetchResult &probe, PageFingerprint likeness);

    /// Whether a row has been given the same.
    [[nodiscard]] std::optional<Suspicion> suspicionOf(const RedirectChain &way,
                                                       const PageFingerprint &likeness) const;

private:
    RedirectChain m_way;
    PageFingerprint m_likeness;
};

} // namespace batchfetch
