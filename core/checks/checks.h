#pragma once

#include "checks/link_rules.h"

#include <batchfetch/verdict.h>

#include <QStringList>

#include <functional>
#include <memory>
#include <optional>

namespace batchfetch {

class MaskedLinks;

/// The expectations for a row, as the user typed them. An empty field is not checked.
struct Expectations {
    QString url{};
    QString status{};
    bool permanent = false;
    std::optional<int> maxHops{};
    QStringList texts{};
    QStringList rejectedTexts{};
    /// Regular expressions that the page's source must match.
    QStringList sources{};
    QString sha256{};
    bool indexable = false;
    std::optional<int> certificateDays{};
    /// Set if the row is a sitemap that could not be read. It gets this verdict if it would otherwise pass.
    std::optional<Verdict> unreadSitemap{};
};

/// Returns the expectations of the row at an index. It must be thread-safe.
using ExpectationsOfRow = std::function<Expectations(qsizetype)>;

/// What a run does with its rows besides fetching them.
struct Checks {
    [[nodiscard]] bool usesBrowser() const { return asksBrowser || renders; }

    /// Look for soft 404s, parked domains, bot protection and meta refreshes.
    bool inspects = false;
    /// Also compare each page with a made-up URL on its site. Requires `inspects`.
    bool probes = false;
    /// Read pages even if no option here needs them: for their metadata, or for a column of expected texts.
    bool readsPages = false;
    /// The rules for values, each as NAME=KIND:EXPRESSION.
    QStringList extractions{};
    /// Keep each page's main text, or the hash of any other body, for the next run to compare with.
    bool watches = false;
    /// Compute the SHA-256 of each body.
    bool hashes = false;
    /// The texts to mask in values and in main texts.
    QStringList secrets{};
    /// This is null if there are no secrets.
    std::shared_ptr<MaskedLinks> maskedLinks{};
    /// The user has given cookies, and so expects to be logged in.
    bool hasSession = false;
    /// These apply to each row that has no expectations in its own cells.
    Expectations expected{};
    /// Regular expressions for the rows to skip.
    QStringList skipped{};
    bool skipsNonWeb = false;

    /// Load the rows that did not pass in a browser. With `renders`, every other web page is loaded too.
    bool asksBrowser = false;
    bool renders = false;
    /// See findBrowser().
    QString browserProgram{};
    QString screenshotFolder{};

    /// These two come from the list. The hosts are those of the crawl's starts, as withoutWww() gives them.
    LinkRules links{};
    QStringList crawledHosts{};
    qsizetype maxPages = 10'000;
    bool ignoresRobots = false;
};

} // namespace batchfetch
