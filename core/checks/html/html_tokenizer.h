#pragma once

#include <QString>

#include <vector>

namespace batchfetch {

/// A start tag or an end tag. In HTML, its names are in lower case.
class HtmlTag {
public:
    explicit HtmlTag(QStringView name = {}) : m_name(name.toString()) {}

    [[nodiscard]] QStringView name() const { return m_name; }
    /// Returns the value of an attribute, or an empty string if there is no such attribute.
    QString operator[](QStringView attribute) const;

    [[nodiscard]] qsizetype attributeCount() const { return std::ssize(m_attributes); }
    [[nodiscard]] QStringView attributeName(qsizetype index) const;
    [[nodiscard]] QString attributeValue(qsizetype index) const;

private:
    friend class HtmlTokenizer;

    /// The positions in m_attributeText at which the name starts, the value starts, and the value ends.
    struct Attribute {
        qsizetype name, value, end;
    };

    QString m_name;
    /// The values are decoded only on request, since few are ever read.
    QString m_attributeText;
    std::vector<Attribute> m_attributes;
};

/// Splits HTML into tags and text as it arrives, by the rules of the HTML Standard. Comments are dropped. It
/// takes linear time, and keeps nothing but the current piece and a limited part of the current tag.
class HtmlTokenizer {
public:
    enum class Token { None, Text, StartTag, SelfClosingTag, EndTag };
    /// What follows a start tag. Only an end tag of the same name ends the last three.
    enum class Content { Markup, EscapableText, RawText, Script };

    /// XML keeps the case of names, and has CDATA sections.
    explicit HtmlTokenizer(bool isXml) : m_isXml(isXml) {}

    /// Call this only once next() has returned Token::None.
    void feed(QStringView piece, bool isLast);
    Token next();
    /// Call this after a start tag.
    void expect(Content content);

    /// These describe the last token. One run of text may arrive as several tokens.
    [[nodiscard]] QStringView text() const { return m_text; }
    [[nodiscard]] const HtmlTag &tag() const { return m_tag; }
    /// Returns the line, from 1, on which the last token ends.
    [[nodiscard]] int line() const;

private:
    enum class State {
        Data,
        Raw,
        Cdata,
        Comment,
        Declaration,
        TagName,
        InTag,
        AttributeName,
        BeforeValue,
        AttributeValue
    };
    /// In a script, "<!--" followed by "<script>" hides the next "</script>".
    enum class Escape { None, Comment, NestedScript };

    // Each of these consumes what it can. If it needs to look further ahead, it changes nothing.
    Token step();
    Token readData();
    Token readRaw();
    Token readCdata();
    void skipComment();
    Token readInTag();
    void readTagName();
    void readAttributeName();
    void readValue();

    /// `text` starts with a character that may end the raw text, or change m_escape.
    bool endsRawText(QStringView text);
    Token takeText(qsizetype length, bool hasReferences);
    void beginTag(qsizetype skipped);
    void enter(State state, qsizetype skipped);
    /// Consumes up to the first character that is a delimiter, and changes to `then` if there is one.
    QStringView takeUntil(auto isDelimiter, State then);
    void addToAttribute(QStringView text, qsizetype room);
    [[nodiscard]] bool lacks(QStringView text, qsizetype length) const
    {
        return !m_isLast && text.size() < length;
    }

    const bool m_isXml;
    QString m_input;
    /// The part of m_input that has not been consumed.
    QStringView m_rest;
    bool m_isLast = false;
    mutable int m_line = 1;
    mutable qsizetype m_countedUpTo = 0;

    State m_state = State::Data;
    Content m_content = Content::Markup;
    Escape m_escape = Escape::None;
    Token m_tagToken = Token::None;
    bool m_mayTakeValue = false;
    bool m_followsSlash = false;
    /// It is null for a value without quotes.
    QChar m_quote;

    HtmlTag m_tag;
    QStringView m_text;
    QString m_decoded;
};

} // namespace batchfetch
