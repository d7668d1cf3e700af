#pragma once

#include "base/cause.h"
#include "checks/page/page_reader.h"

#include <vector>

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

/// Enough of a page to tell whether another is the same but for a date, a number or an echo of its address.
class PageFingerprint {
public:
    PageFingerprint() = default;
    /// `page` has kept its start. `asked` is the address that it may echo.
    PageFingerprint(const Page &page, const WebUrl &asked);

    [[nodiscard]] bool isLike(const PageFingerprint &other) const;

private:
    /// Their hashes, sorted, and each once.
    using Words = std::vector<std::size_t>;

    static Words wordsOf(QStringView foldedText);
    /// How many of `ours` are neither among `theirs` nor in our address.
    [[nodiscard]] qsizetype surplus(const Words &ours, const Words &theirs) const;

    QString m_title;
    Words m_heading;
    Words m_text;
    Words m_address;
    qsizetype m_length = 0;
};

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
