#include "checks/page/html_parser.h"
#include "lists/formats/document_links.h"
#include "lists/formats/formats.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"
#include "lists/formats/xml_reader.h"

#include <QRegularExpression>

#include <array>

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
    const QString name = plainFileName(options);
    if (name.endsWith(u".html") || name.endsWith(u".htm"))
        return text.contains(u"href=", Qt::CaseInsensitive) || text.contains(u"src=", Qt::CaseInsensitive);
    // Markdown can also start and end with a tag, so text with Markdown links is not taken for HTML.
    return !expectsTable(options) && piece.match(start).hasMatch() && trimInvisible(text).endsWith(u'>') &&
           !text.contains(u"](http") && !text.contains(u"<http");
}

std::string_view linkAttributeOf(std::string_view element, const HtmlParser::Attributes &attributes)
{
    constexpr std::array<std::string_view, 9> loading{"img",   "script", "iframe", "frame", "video",
                                                      "audio", "source", "track",  "embed"};
    if (element == "a" || element == "area" ||
        (element == "link" && attributes["rel"].contains(u"stylesheet", Qt::CaseInsensitive)))
        return "href";
    return std::ranges::find(loading, element) == loading.end() ? "" : "src";
}

/// Collects links without resolving them, because a <base> also applies to the links before it.
class LinkFinder : public HtmlParser::Listener {
public:
    struct Found {
        ListRow row;
        bool isInText = false;
    };

    void open(std::string_view name, const HtmlParser::Attributes &attributes) override
    {
        if (name == "wbr")
            return;
        endText();
        if (name == "base" && base.isEmpty())
            base = attributes["href"];
        const std::string_view attribute = linkAttributeOf(name, attributes);
        if (const QString link = attribute.empty() ? QString() : attributes[attribute]; !link.isEmpty())
            found.append({ListRow::of(link, parser.line())});
    }
    void close(std::string_view name) override
    {
        if (name != "wbr")
            endText();
    }
    void text(QStringView text) override { m_text += text; }
    void endText();

    HtmlParser parser{*this};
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

} // namespace

FormatResult readHtml(QStringView text, const ListOptions &options)
{
    if (!isHtml(text, options))
        return std::nullopt;
    DocumentLinks links(options);
    if (auto problem = addLinksOfHtml(text, 1, links.usersBase(), links))
        return *problem;
    return links.finish(text);
}

std::optional<Problem> addLinksOfHtml(QStringView html, int firstLine, const DocumentLinks::Base &base,
                                      DocumentLinks &links)
{
    LinkFinder finder;
    while (!html.isEmpty()) {
        // Each piece ends at a >, so that no surrogate pair or CRLF is split.
        const qsizetype tagEnd = html.indexOf(u'>', std::min<qsizetype>(html.size(), 65'536));
        const QStringView piece = tagEnd < 0 ? html : html.first(tagEnd + 1);
        html = html.sliced(piece.size());
        finder.parser.feed(piece.toUtf8().replace("\r\n", "\n").replace('\r', '\n'));
        if (finder.found.size() > 2 * maxListRows)
            return tooManyRows();
    }
    finder.parser.finish();
    finder.endText();
    if (finder.parser.hasGivenUp()) {
        return Problem{Text::tr("The HTML is too complex to be read past line %1.")
                           .arg(formatCount(firstLine - 1 + finder.parser.line()))};
    }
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

} // namespace batchfetch
