#include "lists/formats/document/clipboard.h"

#include "checks/html/html_parser.h"
#include "lists/formats/document/document_links.h"
#include "lists/formats/urls_in_text.h"
#include "lists/parsed_list.h"

#include <QSet>

namespace batchfetch {
namespace {

class PastedHtml : public HtmlParser::Listener {
public:
    void open(const HtmlTag &tag) override
    {
        noteEdgeOf(tag.name());
        m_tables += tag.name() == u"table" ? 1 : 0;
        m_isInTitle = tag.name() == u"title";
        const QString target = tag.name() == u"a" ? tag[u"href"].trimmed() : QString();
        if (startsWithHttp(target)) {
            targets.append(target);
            m_text.addLink(m_link = target);
        } else if (!target.isEmpty() || tag.name() == u"sup") {
            // The mark of a footnote is no part of a URL before it.
            m_text.endParagraph();
        }
    }
    void close(QStringView name) override
    {
        noteEdgeOf(name);
        m_tables -= name == u"table" ? 1 : 0;
        m_isInTitle = false;
        if (name == u"a")
            m_link.clear();
    }
    void text(QStringView text) override
    {
        if (m_isInTitle)
            return;
        isOnlyCells = isOnlyCells && (m_tables > 0 || isBlank(text));
        m_text.addText(text, m_link);
    }
    QStringList urls()
    {
        m_text.endParagraph();
        const auto list = m_links.finish();
        return list ? list->urls() : QStringList();
    }

    QStringList targets;
    bool isOnlyCells = true;

private:
    void noteEdgeOf(QStringView element)
    {
        if (!HtmlParser::isInline(element))
            m_text.endParagraph();
    }

    DocumentLinks m_links{ListOptions()};
    ParagraphText m_text{m_links};
    QString m_link;
    int m_tables = 0;
    bool m_isInTitle = false;
};

} // namespace

QString textToPaste(const QString &plain, const QString &html)
{
    if (!html.contains(u"href=", Qt::CaseInsensitive))
        return plain;
    PastedHtml pasted;
    HtmlParser parser({&pasted});
    parser.feed(html);
    parser.finish();

    const ParsedList asText = parseEditedList(plain, {});
    if (pasted.isOnlyCells && (asText.list->counts.hosts > 0 || asText.hasPaths))
        return plain;
    // A mail program turns a list of bare hosts into links, with a scheme of its own choice.
    const auto withoutScheme = [](const QString &url) { return linkTo(url).section(u'/', 2); };
    QSet<QString> kept;
    for (const ListRow &row : asText.list->rows)
        kept.insert(withoutScheme(row.url));
    if (std::ranges::all_of(pasted.targets,
                            [&](const QString &url) { return kept.contains(withoutScheme(url)); }))
        return plain;
    return pasted.urls().join(u'\n') + u'\n';
}

} // namespace batchfetch
