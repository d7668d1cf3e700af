#pragma once

#include "checks/html/html_tokenizer.h"

#include <string>

namespace batchfetch {

/// Reads HTML as it arrives, and reports its elements, properly nested. Like a browser, it supplies the end
/// tags and the table sections that a page leaves out. Unlike one, it never moves a misplaced element.
///
/// Its results do not depend on how the input is split, and no page can make it slow or large. It also reads
/// XML, without validating it.
class HtmlParser {
public:
    enum class Syntax { Html, Xml };

    /// Each open() is followed by a close(). In HTML, <html>, <head> and <body> are closed at once, because a
    /// page may leave them out or repeat them.
    class Listener {
    public:
        Listener() = default;
        virtual ~Listener() = default;
        Q_DISABLE_COPY_MOVE(Listener)

        virtual void open(const HtmlTag &tag) = 0;
        virtual void close(QStringView /*name*/) {}
        virtual void text(QStringView /*text*/) {}
        /// Receives the content of a script or a style, the fallback content of a frame, and what a browser
        /// has found to be hidden.
        virtual void hiddenText(QStringView /*text*/) {}
    };

    /// The listeners must outlive the parser.
    explicit HtmlParser(std::vector<Listener *> listeners, Syntax syntax = Syntax::Html);

    void feed(QStringView piece);
    void finish();
    /// Returns the line, from 1, on which the current tag ends. Call it from a listener.
    [[nodiscard]] int line() const { return m_tokenizer.line(); }

    /// Whether the element's text continues the text around it, with no line break or space between them.
    static bool isInline(QStringView name);

private:
    /// A combination of the traits in html_parser.cpp.
    using Traits = unsigned;
    struct OpenElement {
        std::u16string name;
        Traits traits;
    };

    void readTokens();
    void onStartTag(const HtmlTag &tag, bool isSelfClosing);
    void onEndTag(QStringView name);
    void closeImpliedElements(Traits traits);
    void prepareTableFor(Traits traits);
    void open(const HtmlTag &tag, Traits traits);
    /// Returns the depth of the innermost element that matches, or -1 if one with a `barrier` trait comes
    /// first.
    qsizetype find(auto matches, Traits barrier) const;
    [[nodiscard]] qsizetype findTraits(Traits wanted, Traits barrier) const;
    /// Closes the element at `depth` and those inside it. It does nothing for -1.
    void closeFrom(qsizetype depth);

    std::vector<Listener *> m_listeners;
    Syntax m_syntax;
    HtmlTokenizer m_tokenizer;
    std::vector<OpenElement> m_open;
    bool m_followsHiddenMark = false;
};

} // namespace batchfetch
