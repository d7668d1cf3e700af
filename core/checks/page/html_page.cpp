#include "checks/page/html_page.h"

#include "base/text.h"

#include <unordered_map>

namespace batchfetch {
namespace {

constexpr qsizetype maxKeywordsLength = 4096;

bool isWord(const QString &value, QStringView word)
{
    return QStringView(value).trimmed().compare(word, Qt::CaseInsensitive) == 0;
}

void keepFirst(QString &kept, const QString &value)
{
    if (kept.isEmpty())
        kept = value.trimmed();
}

} // namespace

QString FactText::of(QStringView text)
{
    FactText fact;
    fact.add(text);
    return fact.text();
}

void FactText::add(QStringView text)
{
    constexpr int maxLength = 1000;
    for (const QChar c : text) {
        if (c.isSpace()) {
            m_hasPendingSpace = !m_text.isEmpty();
            continue;
        }
        if (!c.isLowSurrogate())
            m_characters = std::min(m_characters + (m_hasPendingSpace ? 2 : 1), maxLength + 1);
        if (m_characters > maxLength)
            return;
        if (std::exchange(m_hasPendingSpace, false))
            m_text += u' ';
        m_text += c;
    }
}

QString FactText::text() const
{
    return printable(m_text);
}

enum class HtmlPage::Element {
    Block,
    Inline,
    Body,
    Title,
    H1,
    Subheading,
    Meta,
    Link,
    Base,
    Input,
    Template,
    Svg,
    Noscript
};

HtmlPage::Element HtmlPage::elementNamed(std::string_view name)
{
    using enum Element;
    static const auto known = [] {
        std::unordered_map<std::string_view, Element> elements{
            {"body", Body},     {"title", Title},       {"h1", H1},     {"h2", Subheading},
            {"h3", Subheading}, {"meta", Meta},         {"link", Link}, {"base", Base},
            {"input", Input},   {"template", Template}, {"svg", Svg},   {"noscript", Noscript}};
        for (const char *inLine :
             {"a",     "abbr", "acronym", "b",    "bdi",    "bdo",   "big",  "cite",   "code",
              "data",  "del",  "dfn",     "em",   "font",   "i",     "ins",  "kbd",    "mark",
              "nobr",  "q",    "s",       "samp", "script", "small", "span", "strike", "strong",
              "style", "sub",  "sup",     "time", "tt",     "u",     "var",  "wbr"})
            elements.emplace(inLine, Inline);
        return elements;
    }();
    const auto found = known.find(name);
    return found == known.end() ? Block : found->second;
}

void HtmlPage::open(std::string_view name, const HtmlParser::Attributes &attributes)
{
    const Element element = elementNamed(name);
    m_templates += element == Element::Template ? 1 : 0;
    if (element == Element::Inline || m_templates > 0)
        return;
    text(u" ");
    switch (element) {
    case Element::Title:
        m_isInOtherTitle = m_svgs > 0 || std::exchange(m_hadTitle, true);
        if (!m_isInOtherTitle)
            m_collecting = {&m_markup.title};
        break;
    case Element::H1:
    case Element::Subheading: openHeading(element); break;
    case Element::Body: m_markup.hasReachedBody = true; break;
    case Element::Svg: ++m_svgs; break;
    case Element::Noscript: ++m_noscripts; break;
    default: noteAttributes(element, attributes);
    }
}

void HtmlPage::close(std::string_view name)
{
    const Element element = elementNamed(name);
    const auto leave = [](int &open) { open = std::max(0, open - 1); };
    if (element == Element::Template)
        leave(m_templates);
    if (element == Element::Inline || m_templates > 0)
        return;
    if (element == Element::Svg)
        leave(m_svgs);
    else if (element == Element::Noscript)
        leave(m_noscripts);
    else if (element == Element::H1 || element == Element::Subheading ||
             (element == Element::Title && !std::exchange(m_isInOtherTitle, false)))
        m_collecting.clear();
    text(u" ");
}

void HtmlPage::text(QStringView text)
{
    if (m_templates > 0 || m_isInOtherTitle)
        return;
    m_visibleText.add(text);
    for (FactText *fact : std::as_const(m_collecting))
        fact->add(text);
}

void HtmlPage::noteAttributes(Element element, const HtmlParser::Attributes &attributes)
{
    if (element == Element::Meta) {
        noteMeta(attributes);
    } else if (element == Element::Base) {
        keepFirst(m_markup.base, attributes["href"]);
    } else if (element == Element::Link) {
        const QStringList relations = attributes["rel"].left(maxKeywordsLength).simplified().split(u' ');
        if (relations.contains(u"canonical", Qt::CaseInsensitive))
            keepFirst(m_markup.canonical, attributes["href"]);
    } else if (element == Element::Input && isWord(attributes["type"], u"password")) {
        m_markup.hasPasswordField = true;
    }
}

void HtmlPage::noteMeta(const HtmlParser::Attributes &attributes)
{
    const QString name = attributes["name"];
    if (isWord(name, u"description"))
        keepFirst(m_markup.description, FactText::of(attributes["content"]));
    else if (isWord(name, u"robots") && m_markup.robots.size() < maxKeywordsLength)
        m_markup.robots += attributes["content"].left(maxKeywordsLength) + u',';
    else if (m_noscripts == 0 && isWord(attributes["http-equiv"], u"refresh"))
        keepFirst(m_markup.refresh, attributes["content"]);
}

void HtmlPage::openHeading(Element element)
{
    m_markup.hasReachedBody = true;
    m_collecting.clear();
    if (element == Element::H1 && !std::exchange(m_hadH1, true))
        m_collecting.append(&m_markup.h1);
    if (FactText &first = element == Element::H1 ? m_markup.heading : m_markup.subheading; first.isEmpty())
        m_collecting.append(&first);
}

} // namespace batchfetch
