#pragma once

#include "checks/page/html_parser.h"
#include "checks/page/visible_text.h"

#include <optional>

namespace batchfetch {

/// Collects the text of a title or similar. It collapses white space and keeps the first 1,000 characters.
class FactText {
public:
    static QString of(QStringView text);

    void add(QStringView text);
    [[nodiscard]] bool isEmpty() const { return m_text.isEmpty(); }
    /// Returns the text with control characters made visible.
    [[nodiscard]] QString text() const;

private:
    QString m_text;
    int m_characters = 0;
    bool m_hasPendingSpace = false;
};

/// The values found in a page's HTML. URLs are not resolved yet.
struct Markup {
    FactText title;
    FactText h1;
    /// These are the first <h1> that has text, and the first <h2> or <h3> that has text.
    FactText heading;
    FactText subheading;
    QString description;
    QString canonical;
    QString base;
    /// The content of each <meta name=robots>, with a comma after it.
    QString robots;
    /// The content of the first refresh that a browser with scripts would see.
    QString refresh;
    bool hasPasswordField = false;
    bool hasReachedBody = false;
};

/// Extracts the Markup and the visible text from HTML as it arrives.
class HtmlPage : HtmlParser::Listener {
public:
    /// `shown` must outlive this object.
    explicit HtmlPage(VisibleText &shown) : m_visibleText(shown) {}

    void feed(QStringView html) { m_parser.feed(html.toUtf8()); }
    void finish() { m_parser.finish(); }
    [[nodiscard]] bool hasGivenUp() const { return m_parser.hasGivenUp(); }
    [[nodiscard]] const Markup &markup() const { return m_markup; }

private:
    enum class Element;
    static Element elementNamed(std::string_view name);

    void open(std::string_view name, const HtmlParser::Attributes &attributes) override;
    void close(std::string_view name) override;
    void text(QStringView text) override;
    void noteAttributes(Element element, const HtmlParser::Attributes &attributes);
    void noteMeta(const HtmlParser::Attributes &attributes);
    void openHeading(Element element);

    VisibleText &m_visibleText;
    Markup m_markup;
    // These count the open <template>, <svg> and <noscript> elements.
    int m_templates = 0;
    int m_svgs = 0;
    int m_noscripts = 0;
    bool m_isInOtherTitle = false;
    bool m_hadTitle = false;
    bool m_hadH1 = false;
    /// The members of m_markup that currently receive text.
    QList<FactText *> m_collecting;
    HtmlParser m_parser{*this};
};

} // namespace batchfetch
