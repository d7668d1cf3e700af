#include "checks/html/html_parser.h"

#include <QHash>

#include <algorithm>

namespace batchfetch {
namespace {

// Each end tag is compared with the open elements, so their number bounds the work per byte.
constexpr qsizetype maxOpenElements = 200;

namespace trait {
enum : unsigned {
    Inline = 1U << 0U,
    Empty = 1U << 1U,
    /// The end tag of an inline element does not reach past it.
    Structural = 1U << 2U,
    /// Only the end tag of a table or a template reaches past it.
    Scope = 1U << 3U,
    EndsParagraph = 1U << 4U,
    /// A new list item does not end an open one past it.
    ItemBarrier = 1U << 5U,
    Paragraph = 1U << 6U,
    Item = 1U << 7U,
    Heading = 1U << 8U,
    Option = 1U << 9U,
    OptionGroup = 1U << 10U,
    Link = 1U << 11U,
    Table = 1U << 12U,
    TableSection = 1U << 13U,
    TableRow = 1U << 14U,
    TableCell = 1U << 15U,
    Template = 1U << 16U,
    /// SVG and MathML, and everything in them.
    Foreign = 1U << 17U,
    EscapableText = 1U << 18U,
    RawText = 1U << 19U,
    Hidden = 1U << 20U,

    Block = Structural | ItemBarrier | EndsParagraph,
    TablePart = TableSection | TableRow | TableCell,
};
} // namespace trait

unsigned traitsOf(QStringView name)
{
    static const auto known = [] {
        using namespace trait;
        QHash<QStringView, unsigned> traits;
        const auto add = [&](unsigned trait, QStringView names) {
            for (const QStringView each : names.split(u' '))
                traits[each] |= trait;
        };
        add(Inline,
            u"a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s samp "
            "script small span strike strong style sub sup time tt u var wbr");
        add(Empty,
            u"area base basefont body br col embed frame head hr html img input link meta param source "
            "track wbr");
        add(Block, u"article aside blockquote center dd details dialog dir dl dt fieldset figcaption figure "
                   "footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol pre search section "
                   "summary table ul xmp");
        add(Structural | EndsParagraph, u"address div p");
        add(Structural | ItemBarrier, u"button noscript select tbody tfoot thead tr");
        add(Structural | ItemBarrier | Scope, u"caption marquee object table td template th");
        add(Paragraph, u"p");
        add(Item, u"dd dt li");
        add(Heading, u"h1 h2 h3 h4 h5 h6");
        add(Option, u"option rp rt");
        add(OptionGroup, u"optgroup");
        add(Link, u"a");
        add(Table, u"table");
        add(TableSection, u"caption colgroup tbody tfoot thead");
        add(TableRow, u"tr");
        add(TableCell, u"td th");
        add(Template, u"template");
        add(Foreign, u"math svg");
        add(EscapableText, u"textarea title");
        add(RawText, u"iframe noembed noframes plaintext script style xmp");
        add(Hidden, u"iframe noembed noframes script style");
        return traits;
    }();
    return known.value(name);
}

HtmlTokenizer::Content contentOf(QStringView name, unsigned traits)
{
    using enum HtmlTokenizer::Content;
    if ((traits & trait::RawText) != 0)
        return name == u"script" ? Script : RawText;
    return (traits & (trait::EscapableText | trait::Foreign)) == trait::EscapableText ? EscapableText
                                                                                      : Markup;
}

} // namespace

HtmlParser::HtmlParser(std::vector<Listener *> listeners, Syntax syntax)
    : m_listeners(std::move(listeners)), m_syntax(syntax), m_tokenizer(syntax == Syntax::Xml)
{
}

void HtmlParser::feed(QStringView piece)
{
    m_tokenizer.feed(piece, false);
    readTokens();
}

void HtmlParser::finish()
{
    m_tokenizer.feed({}, true);
    readTokens();
    closeFrom(0);
}

bool HtmlParser::isInline(QStringView name)
{
    return (traitsOf(name) & trait::Inline) != 0;
}

qsizetype HtmlParser::find(auto matches, Traits barrier) const
{
    for (qsizetype depth = std::ssize(m_open) - 1; depth >= 0; --depth) {
        if (matches(m_open[depth]))
            return depth;
        if ((m_open[depth].traits & barrier) != 0)
            break;
    }
    return -1;
}

qsizetype HtmlParser::findTraits(Traits wanted, Traits barrier) const
{
    return find([&](const OpenElement &element) { return (element.traits & wanted) != 0; }, barrier);
}

void HtmlParser::readTokens()
{
    using enum HtmlTokenizer::Token;
    for (auto token = m_tokenizer.next(); token != None; token = m_tokenizer.next()) {
        if (token == Text) {
            const bool isHidden =
                m_followsHiddenMark || (!m_open.empty() && (m_open.back().traits & trait::Hidden) != 0);
            for (Listener *listener : m_listeners)
                isHidden ? listener->hiddenText(m_tokenizer.text()) : listener->text(m_tokenizer.text());
            continue;
        }
        // read_page.js puts this tag before each text that a style hides.
        m_followsHiddenMark = m_tokenizer.tag().name() == u"batchfetch-hidden";
        if (token == EndTag)
            onEndTag(m_tokenizer.tag().name());
        else if (!m_followsHiddenMark)
            onStartTag(m_tokenizer.tag(), token == SelfClosingTag);
    }
}

void HtmlParser::onStartTag(const HtmlTag &tag, bool isSelfClosing)
{
    using namespace trait;
    Traits traits = traitsOf(tag.name());
    if (m_syntax == Syntax::Xml)
        traits = (traits & Hidden) | Foreign;
    else if (!m_open.empty() && (traits & Structural) == 0)
        traits |= m_open.back().traits & Foreign;
    if (std::ssize(m_open) >= maxOpenElements)
        closeFrom(maxOpenElements / 2);
    closeImpliedElements(traits);
    open(tag, traits);
    // A browser would take the rest of the page for the content of a <script/>. That is never what was meant.
    if ((traits & Empty) != 0 || (isSelfClosing && (traits & (Foreign | RawText | EscapableText)) != 0))
        closeFrom(std::ssize(m_open) - 1);
    else
        m_tokenizer.expect(contentOf(tag.name(), traits));
}

void HtmlParser::onEndTag(QStringView name)
{
    using namespace trait;
    const Traits traits = m_syntax == Syntax::Xml ? 0 : traitsOf(name);
    Traits barrier = (traits & Structural) != 0 ? Scope : Structural;
    if ((traits & (Template | Foreign)) != 0)
        barrier = 0;
    else if ((traits & (Table | TablePart)) != 0)
        barrier = Table | Template;
    const qsizetype depth =
        (traits & Heading) != 0
            ? findTraits(Heading, barrier)
            : find(
                  [&](const OpenElement &element) {
                      return element.name == std::u16string_view(name.utf16(), name.size());
                  },
                  barrier);
    // Both of these break the line even without a start tag.
    if (depth < 0 && m_syntax == Syntax::Html && (name == u"p" || name == u"br")) {
        open(HtmlTag(name), traits);
        closeFrom(std::ssize(m_open) - 1);
    }
    closeFrom(depth);
}

void HtmlParser::closeImpliedElements(Traits traits)
{
    using namespace trait;
    constexpr Traits anyElement = ~0U;
    if ((traits & Item) != 0)
        closeFrom(findTraits(Item, ItemBarrier));
    if ((traits & EndsParagraph) != 0)
        closeFrom(findTraits(Paragraph, Structural));
    if ((traits & (Option | OptionGroup)) != 0)
        closeFrom(findTraits(Option, Structural));
    if ((traits & (Link | OptionGroup)) != 0)
        closeFrom(findTraits(traits & (Link | OptionGroup), Structural));
    if ((traits & Heading) != 0)
        closeFrom(findTraits(Heading, anyElement));
    if ((traits & TablePart) != 0)
        prepareTableFor(traits);
}

/// Closes and opens elements until the innermost one can be the parent of this part of a table.
void HtmlParser::prepareTableFor(Traits traits)
{
    using namespace trait;
    const Traits parent = (traits & TableCell) != 0  ? TableRow
                          : (traits & TableRow) != 0 ? TableSection
                                                     : Table;
    const qsizetype depth = findTraits(parent, Table | Template);
    if (depth >= 0 && m_open[depth].name != u"caption" && m_open[depth].name != u"colgroup") {
        closeFrom(depth + 1);
    } else if (findTraits(Table, Template) >= 0) {
        const HtmlTag implied(parent == TableRow ? QStringView(u"tr") : QStringView(u"tbody"));
        prepareTableFor(parent);
        open(implied, traitsOf(implied.name()));
    }
}

void HtmlParser::open(const HtmlTag &tag, Traits traits)
{
    m_open.push_back({{tag.name().utf16(), static_cast<std::size_t>(tag.name().size())}, traits});
    for (Listener *listener : m_listeners)
        listener->open(tag);
}

void HtmlParser::closeFrom(qsizetype depth)
{
    for (; depth >= 0 && depth < std::ssize(m_open); m_open.pop_back()) {
        for (Listener *listener : m_listeners)
            listener->close(m_open.back().name);
    }
}

} // namespace batchfetch
