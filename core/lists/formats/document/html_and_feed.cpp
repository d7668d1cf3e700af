#include "checks/page/link_search.h"
#include "lists/formats/document/document_links.h"
#include "lists/formats/formats.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"
#include "lists/formats/xml_reader.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

bool isHtml(QStringView text, const ListOptions &options)
{
    static const QRegularExpression document(
        QStringLiteral(R"(\A<(!doctype\s+(html|netscape-bookmark)|(html|head|body)[\s>]))"),
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression piece(
        QStringLiteral(
            R"(\A<(a|area|article|aside|base|br|d[lt]|div|figure|footer|h[1-6]|header|iframe|img|li|link|)"
            R"(main|meta|nav|[ou]l|p|script|section|span|style|table|title|tr|video)[\s/>])"),
        QRegularExpression::CaseInsensitiveOption);
    const QString start = fromFirstTag(text).left(100).toString();
    if (document.match(start).hasMatch())
        return true;
    if (hasExtension(options, {u"html", u"htm"}))
        return text.contains(u"href=", Qt::CaseInsensitive) || text.contains(u"src=", Qt::CaseInsensitive);
    // XML such as DocBook has elements with the same names.
    if (hasExtension(options, {u"xml"}) || trimInvisible(text).startsWith(u"<?xml"))
        return false;
    // Markdown can also start and end with a tag, so text with Markdown links is not taken for HTML.
    return !expectsTable(options) && piece.match(start).hasMatch() && trimInvisible(text).endsWith(u'>') &&
           !text.contains(u"](http") && !text.contains(u"<http");
}

/// Collects links without resolving them, because a <base> also applies to the links before it.
class LinkFinder : public HtmlParser::Listener {
public:
    struct Found {
        ListRow row;
        bool isInText = false;
    };

    void open(const HtmlTag &tag) override
    {
        if (tag.name() == u"wbr")
            return;
        endText();
        if (tag.name() == u"base" && base.isEmpty())
            base = tag[u"href"];
        if (const QString link = mainLinkOf(tag); !link.isEmpty())
            found.append({ListRow::of(link, parser.line())});
    }
    void close(QStringView name) override
    {
        if (name != u"wbr")
            endText();
    }
    void text(QStringView text) override { m_text += text; }
    void endText();

    HtmlParser parser{{this}};
    QString base;
    QList<Found> found;

private:
    QString m_text;
    int m_lineOfText = 1;
};

void LinkFinder::endText()
{
    QStringView rest = m_text.contains(u"://") ? QStringView(m_text) : QStringView();
    for (int line = m_lineOfText; !rest.isEmpty() && found.size() <= 2 * maxListRows; ++line) {
        ListRows rows;
        addUrlsInText(takeLine(rest), rows);
        for (ListRow row : rows) {
            row.line = line;
            found.append({std::move(row), true});
        }
    }
    m_text.resize(0);
    m_lineOfText = parser.line();
}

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

std::optional<Problem> addLinksOfHtml(QStringView html, int firstLine, const DocumentLinks::Base &base,
                                      DocumentLinks &links)
{
    LinkFinder finder;
    while (!html.isEmpty()) {
        // Each piece ends at a >, so that no surrogate pair or CRLF is split.
        const qsizetype tagEnd = html.indexOf(u'>', std::min<qsizetype>(html.size(), 65'536));
        const QStringView piece = tagEnd < 0 ? html : html.first(tagEnd + 1);
        html = html.sliced(piece.size());
        finder.parser.feed(
            piece.toString().replace(QLatin1String("\r\n"), QLatin1String("\n")).replace(u'\r', u'\n'));
        if (finder.found.size() > 2 * maxListRows)
            return tooManyRows();
    }
    finder.parser.finish();
    finder.endText();
    const DocumentLinks::Base own = links.rebased(base, finder.base);
    for (auto &[row, isInText] : finder.found) {
        row.line += firstLine - 1;
        if (isInText)
            links.addMention(row);
        else
            links.addLink(row.url, own, row.line);
    }
    return std::nullopt;
}

FormatResult readHtml(QStringView text, const ListOptions &options)
{
    if (!isHtml(text, options))
        return std::nullopt;
    DocumentLinks links(options);
    if (auto problem = addLinksOfHtml(text, 1, links.usersBase(), links))
        return *problem;
    return links.finish(text);
}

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
