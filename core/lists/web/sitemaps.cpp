#include "lists/web/sitemaps.h"

#include "base/http.h"
#include "base/url/host.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "base/verdicts.h"
#include "checks/indexing/robots_txt.h"
#include "checks/page/page_decoder.h"
#include "fetch/batch_handle.h"
#include "lists/formats/formats.h"
#include "lists/formats/urls_in_text.h"
#include "lists/list_reader.h"

#include <batchfetch/fetch_all.h>
#include <batchfetch/fetch_result.h>

#include <QDeadlineTimer>
#include <QSet>

#include <condition_variable>

namespace batchfetch {
namespace {

/// The sitemap protocol allows only absolute URLs in a text file, which rules out plain-text error pages.
bool isPlainSitemap(QStringView text)
{
    while (!text.isEmpty()) {
        if (const QStringView line = trimInvisible(takeLine(text)); !line.isEmpty() && !line.startsWith(u'#'))
            return startsWithHttp(line);
    }
    return false;
}

Fallible<Sitemap> sitemapOfText(const QString &text)
{
    if (auto sitemap = Sitemap::read(text))
        return std::move(*sitemap);
    auto list = isPlainSitemap(text) ? readLines(text, {}) : readFeed(text, {});
    if (list)
        return *list ? Fallible(Sitemap{.rows = (*list)->rows, .notices = (*list)->notices})
                     : list->problem();
    if (trimInvisible(text).isEmpty())
        return Problem{Text::tr("It is empty.")};
    return Problem{text.left(1024).contains(u"html", Qt::CaseInsensitive) ||
                           text.left(1024).contains(u"<title", Qt::CaseInsensitive)
                       ? Text::tr("It is a web page, not a sitemap.")
                       : Text::tr("It is not a sitemap.")};
}

/// Explains why a response cannot be used. Returns an empty string if it is complete and successful.
QString fetchErrorOf(const FetchResult &result)
{
    const Judgement judgement = judge(result);
    if (!passed(judgement.verdict) || (result.bytes > 0 && !Codings::of(result).undecoded.isEmpty()))
        return judgement.message;
    if (!isSuccessStatus(result.status.value_or(0)))
        return Text::tr("It gave status %1, and no redirect is followed.").arg(result.status.value_or(0));
    return {};
}

/// Parses a successful response as an XML sitemap, a feed or plain text, any of which may be gzipped.
Fallible<Sitemap> parseSitemapResponse(const FetchResult &result)
{
    if (result.truncated)
        return Problem{Text::tr("It is larger than 50 MiB.")};
    auto bytes = isGzip(result.body) ? gunzip(result.body, maxSitemapBytes) : result.body;
    if (!bytes)
        return bytes.problem();
    // decodeList() would decompress nested gzip or a zip file with a higher limit than sitemaps have.
    const bool isPacked = isGzip(*bytes) || bytes->startsWith("PK");
    const auto text = isPacked ? Problem() : decodeList(*bytes);
    if (!text)
        return Problem{Text::tr("It is not a sitemap.")};
    if (!text->damaged)
        return sitemapOfText(text->text);
    // Try the encoding in the Content-Type header. Invalid bytes outside the URLs are harmless.
    FetchResult unpacked = result;
    unpacked.body = *bytes;
    auto sitemap = sitemapOfText(textOfBody(unpacked));
    const auto isGarbled = [](const ListRow &row) { return row.url.contains(QChar::ReplacementCharacter); };
    if (sitemap && std::any_of(sitemap->rows.begin(), sitemap->rows.end(), isGarbled))
        return Problem{Text::tr("Its addresses are not valid %1.").arg(text->encoding)};
    return sitemap;
}

/// Returns the URLs on the Sitemap: lines of a robots.txt, as they are written.
QList<ListRow> sitemapsInRobots(const QByteArray &body)
{
    const QString text = QString::fromUtf8(body);
    QList<ListRow> rows;
    for (QStringView rest = text; !rest.isEmpty() && rows.size() <= maxSitemaps;) {
        const QStringView line = takeLine(rest);
        const qsizetype colon = line.indexOf(u':');
        if (colon < 0 || trimInvisible(line.first(colon)).compare(u"sitemap", Qt::CaseInsensitive) != 0)
            continue;
        const QStringView value = line.sliced(colon + 1);
        if (const QString address = trimInvisible(value.left(value.indexOf(u'#'))).toString();
            !address.isEmpty())
            rows.append(ListRow::of(address));
    }
    return rows;
}

using namespace std::chrono_literals;

constexpr int maxSitemapDepth = 3;
/// This is small because each sitemap can take 50 MiB of memory until it is parsed.
constexpr qsizetype sitemapsPerBatch = 8;

/// Normalises a URL, so that different spellings of it compare equal.
QString keyOfAddress(const QString &address)
{
    const auto url = parseUrl(address);
    return url ? url->asSent() : address;
}

/// Walks a site's sitemaps depth first, and fetches the children of an index a few at a time.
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
    [[nodiscard]] bool shouldContinue() const { return !m_refusal && !m_request.stop.stop_requested(); }
    void readAddress(const QString &address);
    void readAll(QList<ListRow> sitemaps, const QString &parentUrl, int depth);
    void take(const ListRow &sitemap, const FetchResult &result, const QString &parentUrl, int depth);
    QList<FetchResult> fetch(const QList<ListRow> &sitemaps, const QString &parentUrl);
    void noteIfPublic(const QString &source, const FetchResult &result, const QString &parentUrl);
    void addRows(const ListRows &rows, const QString &source);
    void addUnread(ListRow sitemap, const QString &parentUrl, Verdict atBest, const QString &why);
    void noteFailure(const ListRow &sitemap, const QString &why);
    [[nodiscard]] std::chrono::milliseconds timeLeft() const;

    const SitemapRequest &m_request;
    const FetchPool &m_pool;
    FetchOptions m_options;
    QDeadlineTimer m_deadline{QDeadlineTimer::Forever};
    QDeadlineTimer m_hostDelay;
    /// The address that is being read.
    WebUrl m_site;
    QSet<QString> m_seen;
    /// The indexes whose children are being read.
    QStringList m_openIndexes;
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
    constexpr qsizetype maxNotices = 10;
    if (const qsizetype more = m_list.notices.size() - maxNotices; more > 1) {
        m_list.notices.resize(maxNotices);
        m_list.notices.append(
            Text::tr("%1 more notices are left out. To see them, read fewer sitemaps at a time.")
                .arg(formatCount(more)));
    }
    QStringList notices{summary};
    addOtherUrlsNotice(notices, m_otherUrls);
    m_list.notices = notices + m_list.notices;
    m_list.sitemaps = m_request.addresses;
    m_list.rows.markRepeats();
    if (auto problem = applyListOptions(m_list, {.baseUrl = m_request.baseUrl}))
        return *problem;
    m_list.timeSpent = m_request.options.batchTimeout - timeLeft();
    return std::move(m_list);
}

void SitemapWalk::readAddress(const QString &address)
{
    const auto url = parseUrl(address);
    m_site = url ? *url : WebUrl();
    if (m_site.pathAndQuery != u"/" && m_site.pathAndQuery.compare(u"/robots.txt", Qt::CaseInsensitive) != 0)
        return readAll({ListRow::of(address)}, {}, 0);

    const QString root = siteRoot(m_site);
    const QString robotsUrl = root + QLatin1String("/robots.txt");
    const FetchResult robots = fetch({ListRow::of(robotsUrl)}, {}).value(0);
    noteIfPublic(robots.finalUrl, robots, {});
    const QString why = fetchErrorOf(robots);
    if (const auto named = why.isEmpty() ? sitemapsInRobots(robots.body) : QList<ListRow>(); !named.isEmpty())
        return readAll(named, robots.finalUrl, 0);
    const QString usual = root + QLatin1String("/sitemap.xml");
    readAll({ListRow::of(usual)}, {}, 0);
    if (why.isEmpty() || robots.status == 404 || robots.status == 410)
        return;
    // Search engines take a 4xx to mean that there is no robots.txt, and any other failure as temporary.
    if (const auto rules = RobotsTxt::of(robots, robots.body, u"*"); !rules) {
        addUnread(ListRow::of(robotsUrl), {}, Verdict::Unsure,
                  Text::tr("It may name further sitemaps, but %1.").arg(rules.problem().message));
    } else {
        m_list.notices.append(
            Text::tr("%1 could not be read, and may name further sitemaps. %2").arg(robotsUrl, why));
    }
}

void SitemapWalk::readAll(QList<ListRow> sitemaps, const QString &parentUrl, int depth)
{
    if (const auto base = parseUrl(parentUrl)) {
        for (ListRow &row : sitemaps) {
            if (!row.url.isEmpty() && !startsWithDefiniteHost(row.url))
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
    for (qsizetype first = 0; first < sitemaps.size() && shouldContinue(); first += sitemapsPerBatch) {
        const QList<ListRow> group = sitemaps.mid(first, sitemapsPerBatch);
        QList<FetchResult> results = depth > maxSitemapDepth ? QList<FetchResult>() : fetch(group, parentUrl);
        for (qsizetype i = 0; i < group.size() && shouldContinue(); ++i) {
            ++m_progress.done;
            if (depth > maxSitemapDepth)
                addUnread(group[i], parentUrl, Verdict::Unsure,
                          Text::tr("It is nested more than 3 indexes deep."));
            else
                take(group[i], std::exchange(results[i], {}), parentUrl, depth);
        }
    }
}

void SitemapWalk::take(const ListRow &sitemap, const FetchResult &result, const QString &parentUrl, int depth)
{
    if (const QString why = fetchErrorOf(result); !why.isEmpty()) {
        noteFailure(sitemap, why);
        // The note is brief, because fetching the row will probably report the same error in full.
        const QString ending = result.outcome == Outcome::Response
                                   ? QString::number(result.status.value_or(0))
                                   : outcomeName(result.outcome);
        return addUnread(sitemap, parentUrl, Verdict::Unsure,
                         Text::tr("Reading it failed (%1).").arg(ending));
    }
    auto read = parseSitemapResponse(result);
    if (!read)
        return addUnread(sitemap, parentUrl, Verdict::Mismatch, read.problem().message);
    if (m_openIndexes.contains(result.finalUrl))
        return addUnread(sitemap, parentUrl, Verdict::Mismatch,
                         Text::tr("It redirects to the index that lists it."));
    // A redirect may lead to a sitemap that is also listed, and it must not be read twice.
    const QString address = keyOfAddress(sitemap.url);
    if (result.finalUrl != address && m_seen.contains(result.finalUrl))
        return;
    m_seen.insert(result.finalUrl);
    ++m_read;
    m_otherUrls += read->otherUrls;
    for (const QString &notice : std::as_const(read->notices))
        m_list.notices.append(address + QLatin1String(": ") + notice);
    noteIfPublic(read->isIndex ? result.finalUrl : address, result, parentUrl);
    if (!read->isIndex)
        return addRows(read->rows, address);
    m_openIndexes.append(result.finalUrl);
    readAll(read->rows.toList(), result.finalUrl, depth + 1);
    m_openIndexes.removeLast();
}

void SitemapWalk::noteIfPublic(const QString &source, const FetchResult &result, const QString &parentUrl)
{
    if (m_list.publicSitemaps.contains(parentUrl) ||
        !isPrivateServer(hostOf(result.finalUrl), QHostAddress(result.address)))
        m_list.publicSitemaps.insert(source);
}

QList<FetchResult> SitemapWalk::fetch(const QList<ListRow> &sitemaps, const QString &parentUrl)
{
    if (m_request.report)
        m_request.report({m_progress.done, m_progress.known, m_list.rows.size()});
    // Each group is a separate batch, so the delay between requests to a host has to be applied here.
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, m_request.stop,
                                           std::min(m_hostDelay, m_deadline).remainingTimeAsDuration(),
                                           [] { return false; });
    QStringList urls;
    for (const ListRow &row : sitemaps)
        urls.append(withCredentials(m_site, row.url));
    m_options.batchTimeout = timeLeft();
    const Provenance provenance{parentUrl.isEmpty(), m_list.publicSitemaps.contains(parentUrl)};
    BatchResult batch = fetchBatch(PoolThread::of(m_pool),
                                   {.urls = urls,
                                    .options = m_options,
                                    .plan = {.namedAddresses = m_request.addresses},
                                    .provenanceOf = [provenance](qsizetype) { return provenance; }},
                                   m_request.stop);
    m_hostDelay.setRemainingTime(m_options.hostDelay);
    if (batch.refusal)
        m_refusal = Problem{batch.refusal->message};
    return std::move(batch.results);
}

void SitemapWalk::addRows(const ListRows &rows, const QString &source)
{
    for (ListRow row : rows) {
        row.url = withCredentials(m_site, row.url);
        row.source = static_cast<int>(m_list.sources.size());
        row.line = 0;
        m_characters += row.url.size();
        m_list.rows.append(row);
    }
    m_list.sources.append(source);
    if (m_list.rows.size() > maxListRows || m_characters > maxListBytes)
        m_refusal = m_list.rows.size() > maxListRows ? tooManyRows() : listTooLarge();
}

void SitemapWalk::addUnread(ListRow sitemap, const QString &parentUrl, Verdict atBest, const QString &why)
{
    noteFailure(sitemap, why);
    appendSentence(sitemap.note,
                   Text::tr("The pages of this sitemap are missing from the list. %1").arg(why));
    m_list.unreadSitemaps.insert(m_list.rows.size(), atBest);
    ListRows rows;
    rows.append(sitemap);
    addRows(rows, parentUrl);
}

void SitemapWalk::noteFailure(const ListRow &sitemap, const QString &why)
{
    if (m_firstFailure.isEmpty())
        m_firstFailure =
            Text::tr("The sitemap %1 could not be read. %2").arg(excerpt(displayUrl(sitemap.typed)), why);
}

/// Returns 0 if there is no deadline.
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
