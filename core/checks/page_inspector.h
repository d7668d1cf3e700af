#pragma once

#include "checks/checks.h"
#include "checks/content/content_reader.h"
#include "checks/suspicion/suspicion.h"
#include "fetch/http/inspector.h"

#include <QSet>

namespace batchfetch {

/// The result of inspecting a row's final response.
struct Inspection {
    /// Its markup and the start of its text have been dropped, to save memory.
    Page page;
    QList<Suspicion> suspicions{};
    /// This is set only with Checks::probes.
    PageFingerprint fingerprint{};
    /// In a run that follows links, these take the place of the page's own. See LinkRecord.
    QByteArray packedLinks{};
    QByteArray packedAnchors{};
    /// False if some of the page's links could not be read.
    bool hasAllLinks = true;
};

/// Reads a batch's pages on the pool's page threads, and requests a probe and robots.txt for each origin
/// where a check needs them.
class PageInspector : public Inspector {
public:
    /// Returns true if any of the checks needs pages to be read.
    static bool isNeededFor(const Checks &checks);
    /// Returns null if the page was not inspected. The inspection lives as long as the result's reader.
    static const Inspection *inspectionOf(const InspectedResult &result);
    /// Returns the URL of the robots.txt that the row's verdict depends on, if there is one.
    static std::optional<WebUrl> robotsUrlFor(const Checks &checks, const InspectedResult &row);
    /// Whether the expectations about a page's content apply to the row. Among the rows that were found on
    /// pages, they apply only to the pages of the crawled site.
    static bool isContentChecked(const Checks &checks, const InspectedResult &row);
    /// Makes the inspector for a request for robots.txt.
    static std::shared_ptr<Inspector> forRobots();
    /// Returns the start of the body, given the result of a request for robots.txt.
    static QByteArray robotsBodyOf(const InspectedResult &result);

    PageInspector(Checks checks, ExpectationsOfRow expectationsOf);

    void warmUp() const override;
    Opened open(const Response &response) override;
    QList<FollowUp> followUpsFor(const InspectedResult &result) override;

private:
    const Checks m_checks;
    const ExpectationsOfRow m_expectationsOf;
    const QList<Pattern> m_sources;
    const ContentRules m_contentRules;
    const QString m_probePath;
    std::shared_ptr<PageInspector> m_probeInspector;
    /// The URLs of the follow-ups so far.
    QSet<QString> m_requested;
};

} // namespace batchfetch
