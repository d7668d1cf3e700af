#include "lists/formats/document_links.h"
#include "lists/formats/formats.h"
#include "lists/formats/xml_reader.h"

namespace batchfetch {
namespace {

bool isFeed(QStringView text)
{
    const QString root = XmlReader::rootOf(text);
    return root == u"rss" || root == u"feed" ||
           (root == u"rdf" && text.left(4096).contains(u"purl.org/rss/"));
}

bool holdsContent(const XmlReader &xml)
{
    return xml.is(u"description") || xml.is(u"summary") || xml.is(u"content") || xml.is(u"encoded");
}

std::optional<Problem> addContent(XmlReader &xml, const DocumentLinks::Base &base, DocumentLinks &links)
{
    const int line = xml.line();
    const QStringView type = xml.attribute(u"type");
    const QString html = type == u"xhtml" || type == u"text" ? xml.readMarkup() : xml.readText();
    const bool mayHoldLinks = html.contains(u'<') || html.contains(u"://");
    return mayHoldLinks ? addLinksOfHtml(html, line, base, links) : std::nullopt;
}

} // namespace

FormatResult readFeed(QStringView text, const ListOptions &options)
{
    if (!isFeed(text))
        return std::nullopt;
    DocumentLinks links(options);
    XmlReader xml(text);
    // There is one base for each depth, because xml:base applies only inside its element.
    QList<DocumentLinks::Base> bases{links.usersBase()};
    while (xml.nextElementBelow(0) && !links.isOverLimit()) {
        bases.resize(xml.depth());
        const DocumentLinks::Base base =
            bases.emplace_back(links.rebased(bases.last(), xml.attribute(u"base")));
        const int line = xml.line();
        const bool isLink = xml.is(u"link");
        if (isLink || xml.is(u"enclosure") || xml.is(u"content")) {
            for (const auto *attribute : {u"href", u"url", u"src"})
                links.addLink(xml.attribute(attribute), base, line);
        }
        if (isLink && xml.attribute(u"href").isEmpty())
            links.addLink(xml.readText(), base, line);
        else if (auto problem = holdsContent(xml) ? addContent(xml, base, links) : std::nullopt)
            return *problem;
    }
    if (const auto problem = links.isOverLimit() ? std::nullopt : xml.finish())
        return Problem{Text::tr("The feed's XML %1").arg(problem->message)};
    return links.finish(text);
}

} // namespace batchfetch
