#include "checks/page_inspector.h"

#include "base/http.h"

#include <QRandomGenerator>

namespace batchfetch {
namespace {

class InspectingReader : public ResponseReader {
public:
    InspectingReader(const Checks &checks, const Inspector::Response &response, PageSearches searches)
        : m_inspects(checks.inspects), m_probes(checks.probes), m_row(response.row), m_url(response.url),
          m_searches(std::move(searches)), m_hasBody(response.hasBody)
    {
    }

    void read(QByteArrayView data) override { pageReader().read(data); }
    QByteArray finish(bool truncated) override;

    Inspection inspection;

private:
    /// The reader is created on first use, to keep that work off the pool's thread.
    PageReader &pageReader()
    {
        if (!m_reader)
            m_reader = std::make_unique<PageReader>(m_row, m_url, m_searches);
        return *m_reader;
    }

    bool m_inspects;
    bool m_probes;
    FetchResult m_row;
    WebUrl m_url;
    PageSearches m_searches;
    bool m_hasBody;
    std::unique_ptr<PageReader> m_reader;
};

QByteArray InspectingReader::finish(bool truncated)
{
    const Page::Extent extent = truncated ? Page::Extent::Truncated : Page::Extent::Complete;
    Page &page = inspection.page = pageReader().finish(m_hasBody ? extent : Page::Extent::NoBody);
    m_reader.reset();
    if (m_inspects && isSuccessStatus(*m_row.status) && !isChallenge(m_row)) {
        const RedirectChain chain(m_row);
        inspection.suspicion = suspicionOf(page, chain);
        if (m_probes && page.isHtml)
            inspection.fingerprint = PageFingerprint(page, chain.urls.first());
    } else {
        page.refresh.clear();
    }
    page.markup = {};
    page.textStart = page.sourceStart = QString();
    return page.refresh.toUtf8();
}

} // namespace

bool PageInspector::isNeededFor(const Checks &checks)
{
    const Expectations &expected = checks.expected;
    return checks.inspects || checks.readsPages || expected.indexable || !expected.texts.isEmpty() ||
           !expected.rejectedTexts.isEmpty() || !expected.sources.isEmpty();
}

const Inspection *PageInspector::inspectionOf(const InspectedResult &result)
{
    const auto *reader = dynamic_cast<const InspectingReader *>(result.reader.get());
    return reader ? &reader->inspection : nullptr;
}

PageInspector::PageInspector(Checks checks, ExpectationsOfRow expectationsOf)
    : m_checks(std::move(checks)), m_expectationsOf(std::move(expectationsOf)),
      m_sources(Pattern::parseAll(m_checks.expected.sources)),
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
    suspicionOf(reader.finish(Page::Extent::Complete), RedirectChain(response));
}

Inspector::Opened PageInspector::open(const Response &response)
{
    const Expectations expected = m_expectationsOf(response.row.index);
    PageSearches searches{expected.texts + expected.rejectedTexts, m_sources, m_checks.inspects};
    const bool wantsBody = PageReader::needsBody(response.row, searches);
    return {std::make_shared<InspectingReader>(m_checks, response, std::move(searches)), wantsBody};
}

QList<FollowUp> PageInspector::followUpsFor(const InspectedResult &result)
{
    QList<FollowUp> probes;
    for (WebUrl &url : m_checks.probes ? originsToProbe(result) : QList<WebUrl>()) {
        if (m_probedOrigins.contains(url.origin()))
            continue;
        m_probedOrigins.insert(url.origin());
        // A probe is inspected like a row, but nothing is expected of it.
        if (!m_probeInspector)
            m_probeInspector = std::make_shared<PageInspector>(Checks{.inspects = true, .probes = true},
                                                               [](qsizetype) { return Expectations(); });
        url.pathAndQuery = m_probePath;
        probes.append({url, m_probeInspector});
    }
    return probes;
}

} // namespace batchfetch
