#include "checks/html/entities.h"
#include "lists/formats/document/document_links.h"
#include "lists/formats/formats.h"
#include "lists/formats/table/table.h"

#include <QSet>

#include <md4c.h>

namespace batchfetch {
namespace {

/// md4c finds the links, the code and the HTML. Bare URLs are taken from the source, because md4c cuts them
/// short at characters such as a port's colon, and reads the underscores of __init__.py as emphasis.
class MarkdownReader {
public:
    MarkdownReader(QStringView text, const ListOptions &options)
        : m_text(text), m_source(text.toUtf8()), m_links(options)
    {
    }
    Fallible<UrlList> read();
    /// Requires read().
    [[nodiscard]] QString withoutUnlinkedText() const;

private:
    /// A range of bytes in the source.
    struct Piece {
        qsizetype start = -1;
        qsizetype end = -1;
    };

    template <auto Handler, typename... Arguments>
    static int call(void *reader, Arguments... arguments)
    {
        auto &self = *static_cast<MarkdownReader *>(reader);
        (self.*Handler)(arguments...);
        return self.m_links.isOverLimit() ? 1 : 0;
    }
    void enterSpan(MD_SPANTYPE type, void *detail);
    void leaveSpan(MD_SPANTYPE type);
    void addText(MD_TEXTTYPE type, const char *text, MD_SIZE size);
    void addLink(const MD_ATTRIBUTE &target);
    void endProse();
    void endHtml();
    void endBlock();
    /// Returns -1 for a text that md4c has made itself.
    [[nodiscard]] qsizetype offsetOf(const char *text) const;
    [[nodiscard]] qsizetype lineIndexAt(qsizetype offset) const;

    const QStringView m_text;
    /// The text as md4c reads it.
    const QByteArray m_source;
    std::vector<qsizetype> m_lineStarts{0};
    DocumentLinks m_links;
    std::optional<Problem> m_problem;
    Piece m_prose;
    qsizetype m_position = 0;
    QByteArray m_html;
    int m_lineOfHtml = 0;
    int m_openLinks = 0;
    bool m_isInHtmlLink = false;
    bool m_isInHtmlCode = false;
    /// Whether the last word of the prose is a URL, and how many emphases have started within it.
    bool m_endsInUrl = false;
    int m_emphasesInUrl = 0;
    /// The targets that have been used, by their offset. Several links may share a definition.
    QSet<qsizetype> m_targets;
    /// The code, and the texts of links, in order.
    std::vector<Piece> m_unlinked;
};

Fallible<UrlList> MarkdownReader::read()
{
    for (qsizetype at = 0; at < m_source.size(); ++at) {
        if (m_source[at] == '\n' || (m_source[at] == '\r' && m_source.constData()[at + 1] != '\n'))
            m_lineStarts.push_back(at + 1);
    }
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH;
    parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void *, void *self) {
        return call<&MarkdownReader::endBlock>(self);
    };
    parser.enter_span = [](MD_SPANTYPE type, void *detail, void *self) {
        return call<&MarkdownReader::enterSpan>(self, type, detail);
    };
    parser.leave_span = [](MD_SPANTYPE type, void *, void *self) {
        return call<&MarkdownReader::leaveSpan>(self, type);
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *self) {
        return call<&MarkdownReader::addText>(self, type, text, size);
    };
    if (md_parse(m_source.constData(), static_cast<MD_SIZE>(m_source.size()), &parser, this) != 0 &&
        !m_links.isOverLimit())
        return Problem{Text::tr("There is not enough memory to read this Markdown.")};
    if (m_problem)
        return *m_problem;
    return m_links.finish(m_text);
}

QString MarkdownReader::withoutUnlinkedText() const
{
    QString text = m_text.toString();
    qsizetype byte = 0;
    qsizetype character = 0;
    const auto characterAt = [&](qsizetype offset) {
        // UTF-8 marks the first byte of each character, and needs four bytes where UTF-16 needs two units.
        for (; byte < offset; ++byte) {
            const auto value = static_cast<uchar>(m_source[byte]);
            character += value >= 0xf0 ? 2 : (value & 0xc0U) != 0x80 ? 1 : 0;
        }
        return std::min(character, text.size());
    };
    for (const Piece &piece : m_unlinked) {
        const auto start = text.begin() + characterAt(piece.start);
        std::replace_if(start, text.begin() + characterAt(piece.end), std::not_fn(isLineEnd), u' ');
    }
    return text;
}

void MarkdownReader::enterSpan(MD_SPANTYPE type, void *detail)
{
    const bool isLink = type == MD_SPAN_A || type == MD_SPAN_IMG;
    if (!isLink && type != MD_SPAN_CODE && m_endsInUrl) {
        ++m_emphasesInUrl;
        return;
    }
    endProse();
    endHtml();
    if (!isLink)
        return;
    ++m_openLinks;
    addLink(type == MD_SPAN_A ? static_cast<MD_SPAN_A_DETAIL *>(detail)->href
                              : static_cast<MD_SPAN_IMG_DETAIL *>(detail)->src);
}

void MarkdownReader::leaveSpan(MD_SPANTYPE type)
{
    if (type == MD_SPAN_A || type == MD_SPAN_IMG)
        --m_openLinks;
    if (m_emphasesInUrl == 0 || !m_endsInUrl)
        return endProse();
    --m_emphasesInUrl;
    m_prose.end = std::min(m_source.size(), m_prose.end + (type == MD_SPAN_STRONG ? 2 : 1));
}

void MarkdownReader::addLink(const MD_ATTRIBUTE &target)
{
    const QString reference = decodeReferences(QString::fromUtf8(target.text, target.size), true);
    const qsizetype offset = offsetOf(target.text);
    if (offset >= 0 && m_targets.contains(offset))
        m_links.noteReuseOf(reference);
    m_targets.insert(offset);
    // A target with escapes has been copied, so its place is estimated.
    const qsizetype near = m_position + std::max<qsizetype>(0, m_source.mid(m_position, 1000).indexOf('['));
    m_links.addLink(reference, static_cast<int>(lineIndexAt(offset < 0 ? near : offset) + 1));
}

void MarkdownReader::addText(MD_TEXTTYPE type, const char *text, MD_SIZE size)
{
    const QByteArrayView piece(text, size);
    const qsizetype offset = offsetOf(text);
    m_position = offset < 0 ? m_position : offset + size;
    if (type == MD_TEXT_HTML) {
        endProse();
        if (m_html.isEmpty())
            m_lineOfHtml = static_cast<int>(lineIndexAt(m_position) + 1);
        m_html += piece;
        const auto follow = [&](bool &isInside, bool opens, QByteArrayView end) {
            isInside = (opens || isInside) && !piece.contains(end) && !piece.endsWith("/>");
        };
        follow(m_isInHtmlLink, piece.startsWith("<a ") && piece.contains("href"), "</a");
        follow(m_isInHtmlCode, piece.startsWith("<code"), "</code");
        return;
    }
    endHtml();
    const bool isInLink = m_openLinks > 0 || m_isInHtmlLink;
    if ((isInLink || type == MD_TEXT_CODE || m_isInHtmlCode) && offset >= 0 && !m_targets.contains(offset))
        m_unlinked.push_back({offset, m_position});
    if (isInLink) {
        // The text of <https://example.com> is its target too.
        if (!m_targets.contains(offset))
            m_links.ignoreUrlsIn(QString::fromUtf8(piece));
    } else if (type == MD_TEXT_CODE || m_isInHtmlCode) {
        m_links.skipCode(QString::fromUtf8(piece));
    } else if (offset < 0) {
        endProse();
    } else {
        m_prose = {m_prose.start < 0 ? offset : m_prose.start, m_position};
        const qsizetype space = piece.lastIndexOf(' ');
        m_endsInUrl = (m_endsInUrl && space < 0) || piece.sliced(space + 1).contains("://");
    }
}

void MarkdownReader::endProse()
{
    const Piece prose = std::exchange(m_prose, {});
    m_endsInUrl = false;
    m_emphasesInUrl = 0;
    if (prose.start < 0 || prose.end < prose.start)
        return;
    QString text = QString::fromUtf8(QByteArrayView(m_source).first(prose.end).sliced(prose.start));
    const qsizetype line = lineIndexAt(prose.start);
    // md4c 0.4 does not know a table whose heading is underlined with fewer than three dashes.
    if (m_source.mid(m_lineStarts[line], 8).trimmed().startsWith('|'))
        text.replace(QLatin1String("\\|"), QLatin1String("%7C")).replace(u'|', u' ');
    m_links.addUrlsInProse(text, static_cast<int>(line + 1));
}

void MarkdownReader::endHtml()
{
    if (m_html.startsWith("<pre"))
        m_links.skipCode(QString::fromUtf8(m_html));
    else if (!m_html.isEmpty() && !m_problem)
        m_problem = addLinksOfHtml(QString::fromUtf8(m_html), m_lineOfHtml, m_links.usersBase(), m_links);
    m_html.clear();
}

void MarkdownReader::endBlock()
{
    endProse();
    endHtml();
    m_isInHtmlLink = m_isInHtmlCode = false;
}

qsizetype MarkdownReader::offsetOf(const char *text) const
{
    const bool isInside = std::greater_equal()(text, m_source.begin()) && std::less()(text, m_source.end());
    return isInside ? text - m_source.begin() : -1;
}

qsizetype MarkdownReader::lineIndexAt(qsizetype offset) const
{
    return std::ranges::upper_bound(m_lineStarts, offset) - m_lineStarts.begin() - 1;
}

} // namespace

QString withoutCodeAndLinkTexts(QStringView markdown, const ListOptions &options)
{
    MarkdownReader reader(markdown, options);
    std::ignore = reader.read();
    return reader.withoutUnlinkedText();
}

FormatResult readMarkdown(QStringView text, const ListOptions &options)
{
    if (expectsTable(options) || !isMarkdown(options))
        return std::nullopt;
    return MarkdownReader(text, options).read();
}

} // namespace batchfetch
