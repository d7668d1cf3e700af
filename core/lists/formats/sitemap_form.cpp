#include "lists/formats/sitemap_form.h"

#include "base/url/web_url.h"
#include "lists/formats/xml_reader.h"

namespace batchfetch {
namespace {

void addLocation(XmlReader &xml, Sitemap &sitemap)
{
    const int line = xml.line();
    if (const QString location = xml.readText().trimmed(); !location.isEmpty())
        sitemap.rows.append({.typed = location, .url = location, .note = {}, .line = line});
}

void countOtherUrls(XmlReader &xml, Sitemap &sitemap)
{
    const int outer = xml.depth();
    do {
        if (startsWithHttp(xml.attribute(u"href")) || xml.name().endsWith(u"loc"))
            ++sitemap.otherUrls;
    } while (xml.nextElementBelow(outer));
}

/// Its own <loc>, not that of an image or a video in it.
void readEntry(XmlReader &xml, Sitemap &sitemap)
{
    const QString prefix = xml.prefix().toString();
    const qsizetype before = sitemap.rows.size();
    const int line = xml.line();
    while (xml.nextElement() && sitemap.rows.size() <= maxListRows) {
        if (xml.is(u"loc") && xml.prefix() == prefix)
            addLocation(xml, sitemap);
        else
            countOtherUrls(xml, sitemap);
    }
    if (sitemap.rows.size() == before) {
        sitemap.rows.append({.typed = {},
                             .url = {},
                             .note = Text::tr("The sitemap's entry at line %1 has no <loc>.").arg(line),
                             .line = line});
    }
}

} // namespace

std::optional<Fallible<Sitemap>> Sitemap::read(QStringView text)
{
    const QString root = XmlReader::rootOf(text);
    Sitemap sitemap{.rows = {}, .isIndex = root == u"sitemapindex"};
    if (root != u"urlset" && !sitemap.isIndex)
        return std::nullopt;
    XmlReader xml(text);
    // At any depth, so that an entry in a wrong place is not lost.
    while (xml.nextElementBelow(0)) {
        if (xml.is(u"url") || xml.is(u"sitemap"))
            readEntry(xml, sitemap);
        else if (xml.is(u"loc"))
            addLocation(xml, sitemap);
        if (sitemap.rows.size() > maxListRows)
            return tooManyRows();
    }
    if (const auto problem = xml.finish())
        return Problem{Text::tr("The sitemap's XML %1").arg(problem->message)};
    return sitemap;
}

QStringList noticeOfOtherUrlsInSitemaps(qsizetype count)
{
    if (count == 0)
        return {};
    return {counted(count, Text::tr("Skipped %1 URL of an image, a video or a translation."),
                    Text::tr("Skipped %1 URLs of images, videos or translations."))};
}

std::optional<Fallible<UrlList>> readSitemapForm(QStringView text, const ListOptions & /*options*/)
{
    auto read = Sitemap::read(text);
    if (!read || !*read)
        return read ? std::optional(Fallible<UrlList>(read->problem())) : std::nullopt;
    Sitemap &sitemap = **read;
    UrlList list;
    list.rows = std::move(sitemap.rows);
    list.notices = noticeOfOtherUrlsInSitemaps(sitemap.otherUrls);
    if (sitemap.isIndex) {
        list.notices.append(
            Text::tr("This is a sitemap index: its sitemaps are the rows, and the pages in them "
                     "are not followed. For those, give the index by its address."));
    }
    return list;
}

} // namespace batchfetch
