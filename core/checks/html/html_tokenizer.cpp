#include "checks/html/html_tokenizer.h"

#include "base/text.h"
#include "checks/html/entities.h"

namespace batchfetch {
namespace {

// A tag can hold megabytes, such as an image in a data: URL. What is beyond these limits is dropped.
constexpr qsizetype maxNameLength = 100;
constexpr qsizetype maxAttributes = 500;
constexpr qsizetype maxValueLength = 100'000;
constexpr qsizetype longTagLength = 200'000;
constexpr qsizetype maxValueLengthInLongTag = 200;

constexpr bool isHtmlSpace(QChar c)
{
    return c == u' ' || c == u'\n' || c == u'\t' || c == u'\r' || c == u'\f';
}

constexpr bool endsName(QChar c)
{
    return isHtmlSpace(c) || c == u'/' || c == u'>';
}

bool startsWithTag(QStringView text, QStringView opening, QStringView name)
{
    const qsizetype length = opening.size() + name.size();
    return text.size() > length && text.startsWith(opening) && endsName(text[length]) &&
           text.sliced(opening.size()).startsWith(name, Qt::CaseInsensitive);
}

void lowerCaseFrom(QString &text, qsizetype start)
{
    for (QChar *c = text.begin() + start, *end = text.end(); c != end; ++c) {
        if (*c >= u'A' && *c <= u'Z')
            *c = QChar(c->unicode() + (u'a' - u'A'));
    }
}

} // namespace

QString HtmlTag::operator[](QStringView attribute) const
{
    for (qsizetype index = 0; index < attributeCount(); ++index) {
        if (attributeName(index) == attribute)
            return attributeValue(index);
    }
    return {};
}

QStringView HtmlTag::attributeName(qsizetype index) const
{
    const Attribute &at = m_attributes[index];
    return QStringView(m_attributeText).sliced(at.name, at.value - at.name);
}

QString HtmlTag::attributeValue(qsizetype index) const
{
    const Attribute &at = m_attributes[index];
    return decodeReferences(QStringView(m_attributeText).sliced(at.value, at.end - at.value), true);
}

void HtmlTokenizer::feed(QStringView piece, bool isLast)
{
    m_line = line();
    m_countedUpTo = 0;
    m_input = m_rest.toString().append(piece).remove(QChar::Null);
    m_rest = m_input;
    m_isLast = isLast;
}

HtmlTokenizer::Token HtmlTokenizer::next()
{
    while (!m_rest.isEmpty()) {
        const auto before = std::pair(m_state, m_rest.size());
        if (const Token token = step(); token != Token::None)
            return token;
        if (before == std::pair(m_state, m_rest.size()))
            break;
    }
    return Token::None;
}

void HtmlTokenizer::expect(Content content)
{
    m_content = content;
    m_escape = Escape::None;
    m_state = content == Content::Markup ? State::Data : State::Raw;
}

int HtmlTokenizer::line() const
{
    const QStringView consumed = QStringView(m_input).chopped(m_rest.size());
    m_line += static_cast<int>(consumed.sliced(std::exchange(m_countedUpTo, consumed.size())).count(u'\n'));
    return m_line;
}

QStringView HtmlTokenizer::takeUntil(auto isDelimiter, State then)
{
    const QStringView taken(m_rest.begin(), std::find_if(m_rest.begin(), m_rest.end(), isDelimiter));
    enter(taken.size() < m_rest.size() ? then : m_state, taken.size());
    return taken;
}

HtmlTokenizer::Token HtmlTokenizer::step()
{
    switch (m_state) {
    case State::Data: return readData();
    case State::Raw: return readRaw();
    case State::Cdata: return readCdata();
    case State::InTag: return readInTag();
    case State::Comment: skipComment(); break;
    case State::TagName: readTagName(); break;
    case State::AttributeName: readAttributeName(); break;
    case State::AttributeValue: readValue(); break;
    case State::Declaration: {
        const qsizetype end = m_rest.indexOf(u'>');
        end < 0 ? enter(m_state, m_rest.size()) : enter(State::Data, end + 1);
        break;
    }
    case State::BeforeValue:
        takeUntil(std::not_fn(isHtmlSpace), State::AttributeValue);
        m_quote = m_rest.startsWith(u'"') || m_rest.startsWith(u'\'') ? m_rest.front() : QChar();
        enter(m_state, m_quote.isNull() ? 0 : 1);
        break;
    }
    return Token::None;
}

HtmlTokenizer::Token HtmlTokenizer::readData()
{
    constexpr QStringView cdata = u"<![CDATA[";
    if (const qsizetype tag = m_rest.indexOf(u'<'); tag != 0)
        return takeText(tag < 0 ? m_rest.size() : tag, true);
    if (lacks(m_rest, cdata.size()))
        return Token::None;
    const auto startsName = [&](qsizetype at) {
        return at < m_rest.size() &&
               (isAsciiLetter(m_rest[at]) || (m_isXml && (m_rest[at].isLetter() || m_rest[at] == u'_')));
    };
    if (startsName(1))
        beginTag(1);
    else if (m_rest.startsWith(u"</") && startsName(2))
        beginTag(2);
    else if (m_rest.startsWith(u"<!--"))
        enter(State::Comment, 2); // The dashes may also be those of the end, as in "<!-->".
    else if (m_isXml && m_rest.startsWith(cdata))
        enter(State::Cdata, cdata.size());
    else if (m_rest.startsWith(u"<!") || m_rest.startsWith(u"<?") || m_rest.startsWith(u"</"))
        enter(State::Declaration, 2);
    else
        return takeText(1, false);
    return Token::None;
}

HtmlTokenizer::Token HtmlTokenizer::readRaw()
{
    qsizetype at = 0;
    for (; at < m_rest.size(); ++at) {
        if (m_escape == Escape::None)
            at = m_rest.indexOf(u'<', at);
        else if (m_rest[at] != u'<' && m_rest[at] != u'-')
            continue;
        if (at < 0 || lacks(m_rest.sliced(at), m_tag.name().size() + 3))
            break;
        if (endsRawText(m_rest.sliced(at))) {
            m_state = State::Data;
            break;
        }
    }
    return takeText(at < 0 ? m_rest.size() : at, m_content == Content::EscapableText);
}

bool HtmlTokenizer::endsRawText(QStringView text)
{
    if (startsWithTag(text, u"</", m_tag.name()))
        return std::exchange(m_escape, Escape::Comment) != Escape::NestedScript;
    if (text.startsWith(u"-->"))
        m_escape = Escape::None;
    else if (m_content == Content::Script && m_escape == Escape::None && text.startsWith(u"<!--"))
        m_escape = Escape::Comment;
    else if (m_escape == Escape::Comment && startsWithTag(text, u"<", m_tag.name()))
        m_escape = Escape::NestedScript;
    return false;
}

HtmlTokenizer::Token HtmlTokenizer::readCdata()
{
    const qsizetype end = m_rest.indexOf(u"]]>");
    if (end == 0) {
        enter(State::Data, 3);
        return Token::None;
    }
    const qsizetype undecided = m_isLast ? 0 : m_rest.endsWith(u"]]") ? 2 : m_rest.endsWith(u']') ? 1 : 0;
    return takeText(end > 0 ? end : m_rest.size() - undecided, false);
}

void HtmlTokenizer::skipComment()
{
    for (qsizetype at = m_rest.indexOf(u'>'); at >= 0; at = m_rest.indexOf(u'>', at + 1)) {
        if (m_rest.first(at).endsWith(u"--") || m_rest.first(at).endsWith(u"--!"))
            return enter(State::Data, at + 1);
    }
    m_rest = m_rest.right(3);
}

HtmlTokenizer::Token HtmlTokenizer::readInTag()
{
    const QChar c = m_rest.front();
    const bool followsSlash = std::exchange(m_followsSlash, c == u'/');
    if (c == u'>') {
        enter(State::Data, 1);
        if (m_tag.attributeCount() > maxAttributes)
            m_tag.m_attributes.pop_back();
        return followsSlash && m_tagToken == Token::StartTag ? Token::SelfClosingTag : m_tagToken;
    }
    if (endsName(c)) {
        m_mayTakeValue = m_mayTakeValue && c != u'/';
        enter(State::InTag, 1);
    } else if (c == u'=' && m_mayTakeValue) {
        m_mayTakeValue = false;
        enter(State::BeforeValue, 1);
    } else {
        // Attributes beyond the limit take turns in one spare place.
        if (m_tag.attributeCount() > maxAttributes) {
            m_tag.m_attributeText.truncate(m_tag.m_attributes.back().name);
            m_tag.m_attributes.pop_back();
        }
        const qsizetype start = m_tag.m_attributeText.size();
        m_tag.m_attributes.push_back({start, start, start});
        m_mayTakeValue = true;
        enter(State::AttributeName, c == u'=' ? 1 : 0);
    }
    return Token::None;
}

void HtmlTokenizer::readTagName()
{
    m_tag.m_name += takeUntil(endsName, State::InTag).left(maxNameLength - m_tag.m_name.size());
    if (!m_isXml)
        lowerCaseFrom(m_tag.m_name, 0);
}

void HtmlTokenizer::readAttributeName()
{
    HtmlTag::Attribute &attribute = m_tag.m_attributes.back();
    addToAttribute(takeUntil([](QChar c) { return endsName(c) || c == u'='; }, State::InTag),
                   maxNameLength - (attribute.end - attribute.name));
    attribute.value = attribute.end;
    if (!m_isXml)
        lowerCaseFrom(m_tag.m_attributeText, attribute.name);
}

void HtmlTokenizer::readValue()
{
    const HtmlTag::Attribute &attribute = m_tag.m_attributes.back();
    const qsizetype room = (attribute.name < longTagLength ? maxValueLength : maxValueLengthInLongTag) -
                           (attribute.end - attribute.value);
    if (m_quote.isNull())
        return addToAttribute(takeUntil([](QChar c) { return isHtmlSpace(c) || c == u'>'; }, State::InTag),
                              room);
    const qsizetype end = m_rest.indexOf(m_quote);
    addToAttribute(m_rest.left(end), room);
    end < 0 ? enter(m_state, m_rest.size()) : enter(State::InTag, end + 1);
}

HtmlTokenizer::Token HtmlTokenizer::takeText(qsizetype length, bool hasReferences)
{
    m_text = m_rest.first(length);
    if (hasReferences && m_text.contains(u'&')) {
        // A reference near the end of the piece may go on in the next one.
        const qsizetype last = m_text.lastIndexOf(u'&');
        if (length == m_rest.size() && lacks(m_text.sliced(last), maxReferenceLength))
            length = last;
        m_text = m_decoded = decodeReferences(m_rest.first(length), false);
    }
    m_rest = m_rest.sliced(length);
    return length > 0 ? Token::Text : Token::None;
}

void HtmlTokenizer::beginTag(qsizetype skipped)
{
    m_tagToken = skipped == 1 ? Token::StartTag : Token::EndTag;
    m_mayTakeValue = m_followsSlash = false;
    m_tag.m_name.resize(0);
    m_tag.m_attributeText.resize(0);
    m_tag.m_attributes.clear();
    enter(State::TagName, skipped);
}

void HtmlTokenizer::enter(State state, qsizetype skipped)
{
    m_state = state;
    m_rest = m_rest.sliced(skipped);
}

void HtmlTokenizer::addToAttribute(QStringView text, qsizetype room)
{
    m_tag.m_attributes.back().end = m_tag.m_attributeText.append(text.left(room)).size();
}

} // namespace batchfetch
