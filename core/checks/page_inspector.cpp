#include "checks/page_inspector.h"

#include "base/http.h"
#include "base/masking.h"
#include "base/url/host.h"
#include "checks/indexing/robots_txt.h"

#include <QRandomGenerator>

namespace batchfetch {
namespace {

class InspectingReader : public ResponseReader {
public:
    InspectingReader(const Checks &checks, const Inspector::Response &response, PageSearches searches,
                     ContentRules rules, bool expectsUrl)
        : m_inspects(checks.inspects), m_hasSession(checks.hasSession), m_probes(checks.probes),
          m_followsLinks(checks.links.findsLinks()), m_expectsUrl(expectsUrl),
          m_maskedLinks(checks.maskedLinks), m_row(response.row), m_url(response.url),
          m_searches(std::move(searches)), m_rules(std::move(rules)), m_hasBody(response.hasBody),
          m_isRendered(response.isRendered)
    {
    }

    void read(QByteArrayView data) override;
    QByteArray finish(bool truncated) override;
    [[nodiscard]] bool isErrorPage() const override;

    Inspection inspection;

private:
    /// The readers are created on first use, to keep that work off the pool's thread.
    PageReader &pageReader();
    void packLinks();

    bool m_inspects;
    bool m_hasSession;
    bool m_probes;
    bool m_followsLinks;
    bool m_expectsUrl;
    std::shared_ptr<MaskedLinks> m_maskedLinks;
    FetchResult m_row;
    WebUrl m_url;
    PageSearches m_searches;
    ContentRules m_rules;
    bool m_hasBody;
    bool m_isRendered;
    std::unique_ptr<ContentReader> m_content;
    std::unique_ptr<PageReader> m_reader;
};

PageReader &InspectingReader::pageReader()
{
    if (m_reader)
        return *m_reader;
    if (!m_rules.isEmpty()) {
        m_content = std::make_unique<ContentReader>(m_row, m_rules);
        m_searches.listener = m_content->listener();
    }
    // A link to any anchor of the page may turn up later.
    m_searches.findsAnchors =
        m_inspects && isSuccessStatus(*m_row.status) && (m_followsLinks || !anchorOf(m_row).isEmpty());
    m_reader = std::make_unique<PageReader>(m_row, m_url, m_searches);
    return *m_reader;
}

void InspectingReader::read(QByteArrayView data)
{
    pageReader().read(data);
    if (m_content)
        m_content->read(data);
}

QByteArray InspectingReader::finish(bool truncated)
{
    using enum Page::Extent;
    const Page::Extent received =
        m_hasBody ? (truncated ? Truncated : Complete) : (m_isRendered ? NotShown : NoBody);
    Page &page = inspection.page = pageReader().finish(received);
    m_reader.reset();
    page.isRendered = m_isRendered;
    // A browser has followed any refresh that leads somewhere.
    if (m_isRendered)
        page.refresh.clear();
    const bool isInspected = m_inspects && isSuccessStatus(*m_row.status) && !isChallenge(m_row);
    if (isInspected) {
        inspection.suspicions = suspicionsOf(m_row, page, m_hasSession);
        if (m_probes && page.isHtml)
            inspection.fingerprint = PageFingerprint(page, RedirectChain(m_row).urls.first());
    }
    // The refresh of a bot check leads to a further check or to an error, and never to the page.
    if (!isInspected || inspection.suspicions.value(0).cause == "challenge")
        page.refresh.clear();
    if (m_content)
        m_content->finish(page, received, isErrorPage());
    m_content.reset();
    if (m_followsLinks)
        packLinks();
    page.anchors.reset();
    page.links.reset();
    page.markup = {};
    page.textStart = page.sourceStart = QString();
    return page.refresh.toUtf8();
}

void InspectingReader::packLinks()
{
    Page &page = inspection.page;
    if (page.anchors && page.refresh.isEmpty())
        inspection.packedAnchors = page.anchors->pack();
    // An error page answers for every URL, so its relative links would lead on without end.
    if (!page.links || isChallenge(m_row) ||
        std::ranges::any_of(inspection.suspicions, &Suspicion::isErrorPage))
        return;
    if (m_maskedLinks) {
        for (PageLink &link : page.links->links) {
            link.url = m_maskedLinks->mask(link.url);
            link.text = m_maskedLinks->maskText(link.text);
        }
    }
    inspection.packedLinks = page.links->pack();
    inspection.hasAllLinks = page.links->isComplete && page.extent == Page::Extent::Complete;
}

bool InspectingReader::isErrorPage() const
{
    const auto showsError = [&](const Suspicion &each) {
        return each.isErrorPage() || (each.excuse == Suspicion::Excuse::ExpectedUrl && !m_expectsUrl);
    };
    return !isSuccessStatus(*m_row.status) || isChallenge(m_row) ||
           std::ranges::any_of(inspection.suspicions, showsError);
}

struct RobotsReader : ResponseReader {
    void read(QByteArrayView data) override
    {
        body += data.first(std::min(data.size(), RobotsTxt::maxBytes - body.size()));
    }
    QByteArray finish(bool /*truncated*/) override { return {}; }

    QByteArray body;
};

struct RobotsInspector : Inspector {
    Opened open(const Response & /*response*/) override
    {
        return {.reader = std::make_shared<RobotsReader>(), .wantsLargeFile = true};
    }
};

} // namespace

bool PageInspector::isNeededFor(const Checks &checks)
{
    const Expectations &expected = checks.expected;
    return checks.inspects || checks.links.findsLinks() || checks.readsPages || checks.watches ||
           checks.hashes || !checks.extractions.isEmpty() || expected.indexable ||
           !expected.texts.isEmpty() || !expected.rejectedTexts.isEmpty() || !expected.sources.isEmpty();
}

bool PageInspector::isContentChecked(const Checks &checks, const InspectedResult &row)
{
    const Inspection *inspection = checks.links.isFound(row.index) ? inspectionOf(row) : nullptr;
    return !checks.links.isFound(row.index) || (inspection && !inspection->packedLinks.isEmpty());
}

std::shared_ptr<Inspector> PageInspector::forRobots()
{
    return std::make_shared<RobotsInspector>();
}

std::optional<WebUrl> PageInspector::robotsUrlFor(const Checks &checks, const InspectedResult &row)
{
    if (!checks.expected.indexable || !isContentChecked(checks, row) || causeOf(row) != Cause::None ||
        !isSuccessStatus(row.status.value_or(0)))
        return std::nullopt;
    WebUrl url = RedirectChain(row).urls.last();
    url.pathAndQuery = RobotsTxt::path.toString();
    return url.host.isEmpty() ? std::nullopt : std::optional(url);
}

QByteArray PageInspector::robotsBodyOf(const InspectedResult &result)
{
    const auto *reader = dynamic_cast<const RobotsReader *>(result.reader.get());
    return reader ? reader->body : QByteArray();
}

const Inspection *PageInspector::inspectionOf(const InspectedResult &result)
{
    const auto *reader = dynamic_cast<const InspectingReader *>(result.reader.get());
    return reader ? &reader->inspection : nullptr;
}

PageInspector::PageInspector(Checks checks, ExpectationsOfRow expectationsOf)
    : m_checks(std::move(checks)), m_expectationsOf(std::move(expectationsOf)),
      m_sources(Pattern::parseAll(m_checks.expected.sources)),
      m_contentRules{Extraction::parseAll(m_checks.extractions), m_checks.watches, m_checks.hashes,
                     m_checks.secrets},
      m_probePath(
          QStringLiteral("/batchfetch-probe-0%1").arg(QRandomGenerator::global()->generate64(), 0, 16))
{
}

/// The phrases are compiled on first use, which would otherwise block every lane for 40 ms.
void PageInspector::warmUp() const
{
    if (!m_checks.inspects)
        return;
    FetchResult response;
    response.status = 200;
    response.finalUrl = QStringLiteral("http://localhost/page");
    response.headers = {{"content-type", "text/html"}};
    PageReader reader(response, *parseUrl(response.finalUrl), {.keepsStart = true});
    reader.read("<title>Kettles</title>");
    suspicionsOf(response, reader.finish(Page::Extent::Complete));
}

Inspector::Opened PageInspector::open(const Response &response)
{
    const Expectations expected = m_expectationsOf(response.row.index);
    PageSearches searches{expected.texts + expected.rejectedTexts, m_sources, m_checks.inspects};
    const LinkRules &links = m_checks.links;
    searches.findsLinks = isSuccessStatus(*response.row.status) &&
                          ((links.readsListedPages && !links.isFound(response.row.index)) ||
                           m_checks.crawledHosts.contains(withoutWww(response.url.host)));
    ContentRules rules = isSuccessStatus(*response.row.status) ? m_contentRules : ContentRules();
    const bool wantsBody = PageReader::needsBody(response.row, searches) || !rules.isEmpty();
    // No text is expected of a file that a page links to. See isContentChecked().
    const bool isSearched =
        (!searches.texts.isEmpty() || !m_sources.isEmpty()) && !links.isFound(response.row.index);
    const bool wantsLargeFile = isSearched || !rules.isEmpty();
    return {std::make_shared<InspectingReader>(m_checks, response, std::move(searches), std::move(rules),
                                               !expected.url.isEmpty()),
            wantsBody, wantsLargeFile};
}

QList<FollowUp> PageInspector::followUpsFor(const InspectedResult &result)
{
    QList<FollowUp> followUps;
    const auto isNew = [&](const WebUrl &url) {
        const qsizetype before = m_requested.size();
        m_requested.insert(url.origin() + url.pathAndQuery);
        return m_requested.size() > before;
    };
    if (const auto url = robotsUrlFor(m_checks, result); url && isNew(*url))
        followUps.append({*url, forRobots()});
    for (WebUrl &url : m_checks.probes ? originsToProbe(result) : QList<WebUrl>()) {
        url.pathAndQuery = m_probePath;
        if (!isNew(url))
            continue;
        // A probe is inspected like a row, but nothing is expected of it.
        if (!m_probeInspector)
            m_probeInspector = std::make_shared<PageInspector>(Checks{.inspects = true, .probes = true},
                                                               [](qsizetype) { return Expectations(); });
        followUps.append({url, m_probeInspector});
    }
    return followUps;
}

} // namespace batchfetch
