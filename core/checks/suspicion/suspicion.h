#pragma once

#include "base/cause.h"
#include "checks/page/page_reader.h"

#include <vector>

namespace batchfetch {

/// Evidence that a 2xx response is not the requested page, as with a soft 404.
struct Suspicion {
    /// The expectation that shows such a response to be intended.
    enum class Excuse { None, ExpectedUrl, ExpectedStatusOrSource };

    /// Whether a site answers so for any URL.
    [[nodiscard]] bool isErrorPage() const
    {
        return cause == "challenge" || cause == "parked" || cause == "soft-404";
    }

    CauseId cause;
    /// The message gives the evidence and says what to do.
    QString message;
    Excuse excuse = Excuse::None;
};

struct RedirectChain {
    explicit RedirectChain(const FetchResult &response);

    /// Every URL that was requested, in order. It is never empty.
    QList<WebUrl> urls;
    bool leadsToFragment;
};

/// Returns every suspicion, the gravest first. The response must be a 2xx, and `page` must have been read
/// with PageSearches::keepsStart. For `hasSession`, see Checks.
QList<Suspicion> suspicionsOf(const FetchResult &response, const Page &page, bool hasSession = false);

class Headings;
/// Judges where the redirects lead: to a consent wall, a login, a home page or a section.
std::optional<Suspicion> suspicionOfRedirects(const RedirectChain &chain, const Page &page,
                                              const Headings &headings, bool hasSession);
/// Returns a sentence that names the final URL.
QString redirectEvidence(const RedirectChain &chain);

/// Whether the file name is that of a document, an image, an archive or a media file.
bool namesDocument(const QString &name);

bool isHomePage(const WebUrl &url);
/// An alias is a path such as /welcome or /en/start.
bool isHomePageOrAlias(const WebUrl &url);

/// Recognises pages that differ only in dates, numbers or words from their own URL.
class PageFingerprint {
public:
    PageFingerprint() = default;
    /// `page` must have been read with PageSearches::keepsStart. It may repeat words from `requested`.
    PageFingerprint(const Page &page, const WebUrl &requested);

    [[nodiscard]] bool isSimilarTo(const PageFingerprint &other) const;

private:
    /// The sorted, unique hashes of some words.
    using Words = std::vector<std::size_t>;

    static Words wordsOf(QStringView normalisedText);
    /// Counts the words in `ours` that are neither in `theirs` nor in this page's URL.
    [[nodiscard]] qsizetype countExtraWords(const Words &ours, const Words &theirs) const;

    QString m_title;
    Words m_heading;
    Words m_text;
    Words m_address;
    qsizetype m_length = 0;
};

/// Returns the first and the final origin of a row that ended with a 2xx, and none for any other row.
QList<WebUrl> originsToProbe(const FetchResult &row);

/// The 2xx response that an origin gave for a made-up path.
class CatchAll {
public:
    CatchAll(const FetchResult &probe, PageFingerprint fingerprint);

    /// Returns a suspicion if a row got the same response.
    [[nodiscard]] std::optional<Suspicion> suspicionOf(const RedirectChain &chain,
                                                       const PageFingerprint &fingerprint) const;

private:
    RedirectChain m_chain;
    PageFingerprint m_fingerprint;
};

} // namespace batchfetch
