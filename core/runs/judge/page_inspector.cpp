#include "runs/judge/page_inspector.h"

#include "base/cause.h"
#include "base/http.h"

#include <QRandomGenerator>

namespace batchfetch {

class PageInspector::Reader : public ResponseReader {
public:
    Reader(std::shared_ptr<PageInspector> inspector, const Response &response, PageQuestions questions)
        : m_inspector(std::move(inspector)), m_row(response.row), m_url(response.url),
          m_questions(std::move(questions)), m_hasBody(response.hasBody)
    {
    }

    void read(QByteArrayView data) override { pageReader().read(data); }
    QByteArray finish(bool truncated) override;

private:
    /// Made at its first use, which is not in the pool's thread.
    PageReader &pageReader() { return m_reader ? *m_reader : m_reader.emplace(m_row, m_url, m_questions); }

    std::shared_ptr<PageInspector> m_inspector;
    FetchResult m_row;
    WebUrl m_url;
    PageQuestions m_questions;
    bool m_hasBody;
    std::optional<PageReader> m_reader;
};

QByteArray PageInspector::Reader::finish(bool truncated)
{
    const Checks &checks = m_inspector->m_checks;
    const Page::Extent extent = truncated ? Page::Extent::Truncated : Page::Extent::Whole;
    Reading reading{pageReader().finish(m_hasBody ? extent : Page::Extent::NoBody)};
    m_reader.reset();
    Page &page = reading.page;
    if (checks.inspects && isSuccessStatus(*m_row.status) && !isChallenge(m_row)) {
        const RedirectChain way(m_row);
        reading.suspicion = suspicionOf(page, way);
        reading.likeness =
            checks.probes && page.isHtml ? PageFingerprint(page, way.urls.first()) : PageFingerprint();
    } else {
        page.refresh.clear();
    }
    page.markup = {};
    page.textStart = page.sourceStart = QString();

    QByteArray next = page.refresh.toUtf8();
    const std::lock_guard lock(m_inspector->m_mutex);
    m_inspector->m_readings[m_row.index] = std::move(reading);
    return next;
}

std::shared_ptr<PageInspector> PageInspector::makeFor(std::shared_ptr<const RunList> list,
                                                      const Checks &checks)
{
    const Expectations &expected = checks.expected;
    const bool isNeeded = checks.inspects || checks.wantsFacts || expected.indexable ||
                          !expected.texts.isEmpty() || !expected.rejectedTexts.isEmpty() ||
                          !expected.sources.isEmpty() || !list->expectTextColumns.isEmpty();
    return isNeeded ? std::make_shared<PageInspector>(std::move(list), checks) : nullptr;
}

PageInspector::PageInspector(std::shared_ptr<const RunList> list, Checks checks)
    : m_list(std::move(list)), m_checks(std::move(checks)),
      m_sources(Pattern::parseAll(m_checks.expected.sources)),
      m_madeUpPath(
          QStringLiteral("/batchfetch-probe-0%1").arg(QRandomGenerator::global()->generate64(), 0, 16))
{
}

/// The phrases are compiled at their first use, which would hold up every lane for 40 ms.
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
    suspicionOf(reader.finish(Page::Extent::Whole), RedirectChain(response));
}

Inspector::Opened PageInspector::open(const Response &response)
{
    PageQuestions questions{.keepsStart = m_checks.inspects};
    if (response.row.index < m_list->rows.size()) {
        const Expectations expected = expectationsOf(*m_list, response.row.index, m_checks.expected);
        questions.texts = expected.texts + expected.rejectedTexts;
        questions.sources = m_sources;
    }
    const bool wantsBody = PageReader::needsBody(response.row, questions);
    return {std::make_shared<Reader>(shared_from_this(), response, std::move(questions)), wantsBody};
}

QList<WebUrl> PageInspector::probesAfter(const FetchResult &row)
{
    QList<WebUrl> probes = m_checks.probes ? originsToProbe(row) : QList<WebUrl>();
    probes.removeIf([&](const WebUrl &url) { return m_probedOrigins.contains(url.origin()); });
    for (WebUrl &probe : probes) {
        m_probedOrigins.insert(probe.origin());
        probe.pathAndQuery = m_madeUpPath;
    }
    return probes;
}

std::optional<Reading> PageInspector::take(const FetchResult &row)
{
    const std::lock_guard lock(m_mutex);
    Reading reading = m_readings.take(row.index);
    // Any other is of an earlier attempt or hop.
    return row.outcome == Outcome::Response ? std::optional(std::move(reading)) : std::nullopt;
}

} // namespace batchfetch
