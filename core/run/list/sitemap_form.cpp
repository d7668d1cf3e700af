#include "list/sitemap_form.h"

#include "support/text.h"

#include <QXmlStreamReader>

namespace batchfetch {
namespace {

/// The entry's own <loc>, not that of an image or a video in it. Leaves the reader at the entry's end.
QString readLocation(QXmlStreamReader &xml)
{
    const QString prefix = xml.prefix().toString();
    QString location;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"loc" && xml.prefix() == prefix && location.isEmpty())
            location = xml.readElementText(QXmlStreamReader::SkipChildElements).trimmed();
        else
            xml.skipCurrentElement();
    }
    return location;
}

} // namespace

bool isSitemap(QStringView text)
{
    constexpr qsizetype longestProlog = 16'384;
    text = trimInvisible(text);
    if (!text.startsWith(u'<'))
        return false;
    QXmlStreamReader xml(text.left(longestProlog).toString());
    xml.setNamespaceProcessing(false);
    if (!xml.readNextStartElement())
        return false;
    const QStringView root = xml.qualifiedName().sliced(xml.qualifiedName().indexOf(u':') + 1);
    return root == u"urlset" || root == u"sitemapindex";
}

Fallible<UrlList> readSitemap(QStringView text)
{
    QXmlStreamReader xml(trimInvisible(text).toString());
    xml.readNextStartElement();
    UrlList list;
    if (xml.name() == u"sitemapindex") {
        list.notices.append(
            Text::tr("This is a sitemap index: its sitemaps are the rows, and the pages in them "
                     "are not followed."));
    }
    while (xml.readNextStartElement()) {
        if (xml.name() != u"url" && xml.name() != u"sitemap") {
            xml.skipCurrentElement();
            continue;
        }
        if (list.rows.size() == maxListRows)
            return tooManyRows();
        const QString location = readLocation(xml);
        list.rows.append({location, location, {}});
    }
    // A second sitemap pasted after the first must not be dropped unseen.
    while (!xml.atEnd())
        xml.readNext();
    if (xml.hasError()) {
        return Problem{Text::tr("The sitemap's XML is broken at line %1: %2")
                           .arg(formatCount(xml.lineNumber()), excerpt(xml.errorString()))};
    }
    return list;
}

} // namespace batchfetch
