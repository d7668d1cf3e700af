#include "lists/web/sitemaps.h"

#include "base/url/host.h"
#include "base/url/password.h"
#include "fetch/batch_extras.h"
#include "lists/base_url.h"
#include "lists/formats/urls_in_text.h"
#include "lists/list_reader.h"
#include "lists/web/fetched_sitemap.h"

#include <batchfetch/fetch_all.h>

#include <QDeadlineTimer>
#include <QSet>

#include <condition_variable>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr int deepestSitemap = 3;
/// Each may take 50 MiB until it has been read.
constexpr qsizetype sitemapsAtOnce = 8;

/// What two spellings of one address have in common.
QString keyOfAddress(const QString &address)
{
    const auto url = parseUrl(address);
    return url ? url->asSent() : address;
}

/// Goes through a site's sitemaps depth first, and fetches the next few of an index together.
class SitemapWalk {
public:
    SitemapWalk(const SitemapRequest &request, const FetchPool &pool)
        : m_request(request), m_pool(pool), m_options(request.options)
    {
        if (m_options.batchTimeout > 0ms)
            m_deadline.setRemainingTime(m_options.batchTimeout);
        m_options.head = false;
        m_options.bodyDirectory.clear();
        m_options.maxBytes = m_options.keptBodyBytes = maxSitemapBytes;
        m_options.keepResults = true;
    }

    Fallible<UrlList> run();

private:
    [[nodiscard]] bool goesOn() const { return !m_refusal && !m_request.stop.stop_requested(); }
    void readAddress(const QString &address);
    void readAll(QList<ListRow> sitemaps, const QString &namedIn, int depth);
    void take(const ListRow &sitemap, const FetchResult &result, const QString &namedIn, int depth);
    QList<FetchResult> fetch(const QList<ListRow> &sitemaps, const QString &namedIn);
    void noteIfPublic(const QString &source, const FetchResult &result, const QString &namedIn);
    void addRows(const ListRows &rows, const QString &source);
    void addUnread(ListRow sitemap, const QString &namedIn, Verdict atBest, const QString &why);
    void noteFailure(const ListRow &sitemap, const QString &why);
    [[nodiscard]] QString withLogin(const QString &url) const;
    [[nodiscard]] std::chrono::milliseconds timeLeft() const;

    const SitemapRequest &m_request;
    const FetchPool &m_pool;
    FetchOptions m_options;
    QDeadlineTimer m_deadline{QDeadlineTimer::Forever};
    QDeadlineTimer m_hostDelay;
    /// The address that is being read.
    WebUrl m_named;
    QSet<QString> m_seen;
    SitemapProgress m_progress;
    qsizetype m_read = 0;
    qsizetype m_otherUrls = 0;
    qsizetype m_characters = 0;
    UrlList m_list;
    QString m_firstFailure;
    std::optional<Problem> m_refusal;
};

Fallible<UrlList> SitemapWalk::run()
{
    for (const QString &address : m_request.addresses) {
        readAddress(address);
        if (m_request.stop.stop_requested())
            return Problem{Text::tr("Reading the sitemaps was cancelled.")};
        if (m_refusal || m_read == 0)
            return m_refusal.value_or(Problem{m_firstFailure});
    }
    QString summary = Text::tr("Read %1, with %2.")
                          .arg(counted(m_read, Text::tr("%1 sitemap"), Text::tr("%1 sitemaps")),
                               counted(m_list.rows.size() - m_list.unreadSitemaps.size(), Text::tr("%1 URL"),
                                       Text::tr("%1 URLs")));
    if (!m_list.unreadSitemaps.isEmpty()) {
        appendSentence(summary,
                       counted(m_list.unreadSitemaps.size(),
                               Text::tr("%1 more could not be read, and is a row that does not pass."),
                               Text::tr("%1 more could not be read, and are rows that do not pass.")));
    }
    constexpr qsizetype mostNotices = 10;
    if (const qsizetype more = m_list.notices.size() - mostNotices; more > 1) {
        m_list.notices.resize(mostNotices);
        m_list.notices.append(
            Text::tr("%1 more notices are left out. To see them, read fewer sitemaps at a time.")
                .arg(formatCount(more)));
    }
    m_list.notices = QStringList{summary} + noticeOfOtherUrlsInSitemaps(m_otherUrls) + m_list.notices;
    m_list.sitemaps = m_request.addresses;
    if (auto problem = reinterpret(m_list, {.baseUrl = m_request.baseUrl}))
        return *problem;
    m_list.timeSpent = m_request.options.batchTimeout - timeLeft();
    return std::move(m_list);
}

void SitemapWalk::readAddress(const QString &address)
{
    const auto url = parseUrl(address);
    m_named = url ? *url : WebUrl();
    if (m_named.pathAndQuery != u"/" &&
        m_named.pathAndQuery.compare(u"/robots.txt", Qt::CaseInsensitive) != 0)
        return readAll({{address, address, {}}}, {}, 0);

    // With no scheme these, too, can fall back to http.
    const QString root = m_named.isHttpsAssumed ? m_named.authority() : m_named.origin();
    const QString robotsUrl = root + QLatin1String("/robots.txt");
    const FetchResult robots = fetch({{robotsUrl, robotsUrl, {}}}, {}).value(0);
    noteIfPublic(robots.finalUrl, robots, {});
    const QString why = whyNotFetched(robots);
    if (const auto named = why.isEmpty() ? sitemapsInRobots(robots.body) : QList<ListRow>(); !named.isEmpty())
        return readAll(named, robots.finalUrl, 0);
    if (!why.isEmpty() && robots.status != 404 && robots.status != 410)
        m_list.notices.append(
            Text::tr("%1 could not be read, and may name further sitemaps. %2").arg(robotsUrl, why));
    const QString usual = root + QLatin1String("/sitemap.xml");
    readAll({{usual, usual, {}}}, {}, 0);
}

void SitemapWalk::readAll(QList<ListRow> sitemaps, const QString &namedIn, int depth)
{
    if (const auto base = parseUrl(namedIn)) {
        for (ListRow &row : sitemaps) {
            if (!row.url.isEmpty() && !startsWithSureHost(row.url))
                row.typed = row.url = resolveReference(*base, row.url);
        }
    }
    sitemaps.removeIf([&](const ListRow &row) {
        const qsizetype before = m_seen.size();
        m_seen.insert(keyOfAddress(row.url));
        return !row.url.isEmpty() && m_seen.size() == before;
    });
    if ((m_progress.known += sitemaps.size()) > maxSitemaps) {
        m_refusal = Problem{Text::tr("There are more than %1 sitemaps; name some of them at a time.")
                                .arg(formatCount(maxSitemaps))};
    }
    for (qsizetype first = 0; first < sitemaps.size() && goesOn(); first += sitemapsAtOnce) {
        const QList<ListRow> group = sitemaps.mid(first, sitemapsAtOnce);
        QList<FetchResult> results = depth > deepestSitemap ? QList<FetchResult>() : fetch(group, namedIn);
        for (qsizetype i = 0; i < group.size() && goesOn(); ++i) {
            ++m_progress.done;
            if (depth > deepestSitemap)
                addUnread(group[i], namedIn, Verdict::Unsure, Text::tr("It lies more than 3 indexes deep."));
            else
                take(group[i], std::exchange(results[i], {}), namedIn, depth);
        }
    }
}

void SitemapWalk::take(const ListRow &sitemap, const FetchResult &result, const QString &namedIn, int depth)
{
    if (const QString why = whyNotFetched(result); !why.isEmpty()) {
        noteFailure(sitemap, why);
        // In brief, since the row's own fetch will most likely say it all again.
        const QString ending = result.outcome == Outcome::Response
                                   ? QString::number(result.status.value_or(0))
                                   : outcomeName(result.outcome);
        return addUnread(sitemap, namedIn, Verdict::Unsure, Text::tr("Reading it failed (%1).").arg(ending));
    }
    auto read = sitemapIn(result);
    if (!read)
        return addUnread(sitemap, namedIn, Verdict::Mismatch, read.problem().message);
    // A redirect may have led to one that has its own turn.
    const QString address = keyOfAddress(sitemap.url);
    if (result.finalUrl != address && m_seen.contains(result.finalUrl))
        return;
    m_seen.insert(result.finalUrl);
    ++m_read;
    m_otherUrls += read->otherUrls;
    for (const QString &notice : std::as_const(read->notices))
        m_list.notices.append(address + QLatin1String(": ") + notice);
    noteIfPublic(read->isIndex ? result.finalUrl : address, result, namedIn);
    if (read->isIndex)
        readAll(read->rows.toList(), result.finalUrl, depth + 1);
    else
        addRows(read->rows, address);
}

void SitemapWalk::noteIfPublic(const QString &source, const FetchResult &result, const QString &namedIn)
{
    if (m_list.publicSitemaps.contains(namedIn) ||
        !isPrivateServer(hostOf(result.finalUrl), QHostAddress(result.address)))
        m_list.publicSitemaps.append(source);
}

QList<FetchResult> SitemapWalk::fetch(const QList<ListRow> &sitemaps, const QString &namedIn)
{
    if (m_request.report)
        m_request.report({m_progress.done, m_progress.known, m_list.rows.size()});
    // Each group is a batch of its own, which knows nothing of the one before.
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, m_request.stop,
                                           std::min(m_hostDelay, m_deadline).remainingTimeAsDuration(),
                                           [] { return false; });
    QStringList urls;
    for (const ListRow &row : sitemaps)
        urls.append(withLogin(row.url));
    m_options.batchTimeout = timeLeft();
    const Provenance provenance{namedIn.isEmpty(), m_list.publicSitemaps.contains(namedIn)};
    BatchResult batch = BatchExtras{
        .plan = {.sitemaps = m_request.addresses}, .provenanceOf = [provenance](qsizetype) {
            return provenance;
        }}.fetchAll(m_pool, urls, m_options, m_request.stop);
    m_hostDelay.setRemainingTime(m_options.hostDelay);
    if (batch.refusal)
        m_refusal = Problem{batch.refusal->message};
    return std::move(batch.results);
}

void SitemapWalk::addRows(const ListRows &rows, const QString &source)
{
    for (ListRow row : rows) {
        row.url = withLogin(row.url);
        row.source = static_cast<int>(m_list.sources.size());
        row.line = 0;
        m_characters += row.url.size();
        m_list.rows.append(row);
    }
    m_list.sources.append(source);
    if (m_list.rows.size() > maxListRows || m_characters > maxListBytes)
        m_refusal = m_list.rows.size() > maxListRows ? tooManyRows() : listTooLarge();
}

void SitemapWalk::addUnread(ListRow sitemap, const QString &namedIn, Verdict atBest, const QString &why)
{
    noteFailure(sitemap, why);
    appendSentence(sitemap.note,
                   Text::tr("The pages of this sitemap are missing from the list. %1").arg(why));
    m_list.unreadSitemaps.insert(m_list.rows.size(), atBest);
    ListRows rows;
    rows.append(sitemap);
    addRows(rows, namedIn);
}

void SitemapWalk::noteFailure(const ListRow &sitemap, const QString &why)
{
    if (m_firstFailure.isEmpty())
        m_firstFailure =
            Text::tr("The sitemap %1 could not be read. %2").arg(excerpt(displayUrl(sitemap.typed)), why);
}

/// A login in the address is for all of that origin.
QString SitemapWalk::withLogin(const QString &url) const
{
    if (m_named.credentials.isEmpty() || !url.startsWith(m_named.origin() + u'/'))
        return url;
    return originWithLogin(m_named) + url.sliced(m_named.origin().size());
}

/// 0 is no limit.
std::chrono::milliseconds SitemapWalk::timeLeft() const
{
    return m_deadline.isForever() ? 0ms
                                  : std::max(1ms, std::chrono::milliseconds(m_deadline.remainingTime()));
}

} // namespace

QString SitemapProgress::describe() const
{
    if (known <= 1)
        return Text::tr("Reading the sitemap…");
    return Text::tr("Reading sitemaps: %1 of %2, with %3")
        .arg(formatCount(done), formatCount(known), counted(rows, Text::tr("%1 URL"), Text::tr("%1 URLs")));
}

Fallible<UrlList> readSitemaps(const SitemapRequest &request, const FetchPool &pool)
{
    return SitemapWalk(request, pool).run();
}

} // namespace batchfetch
