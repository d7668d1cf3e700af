#include "lists/web/fetched_sitemap.h"

#include "base/http.h"
#include "base/url/web_url.h"
#include "base/verdicts.h"
#include "checks/page/page_decoder.h"
#include "lists/formats/formats.h"
#include "lists/list_reader.h"
#include "lists/web/sitemaps.h"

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

} // namespace

QString fetchErrorOf(const FetchResult &result)
{
    const Judgement judgement = judge(result);
    if (!passed(judgement.verdict) || (result.bytes > 0 && !Codings::of(result).undecoded.isEmpty()))
        return judgement.message;
    if (!isSuccessStatus(result.status.value_or(0)))
        return Text::tr("It gave status %1, and no redirect is followed.").arg(result.status.value_or(0));
    return {};
}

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

} // namespace batchfetch
