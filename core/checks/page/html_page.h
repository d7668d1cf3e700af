#pragma once

#include "checks/page/fact_text.h"
#include "checks/page/html_parser.h"
#include "checks/page/shown_text.h"

#include <optional>

namespace batchfetch {

/// What a page's markup says. Addresses are as written.
struct Markup {
    FactText title;
    FactText h1;
    /// The first <h1> that has text, and the first <h2> or <h3>.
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

/// Picks the facts and the shown text out of HTML as it comes.
class HtmlPage : HtmlParser::Listener {
public:
    /// `shown` must outlive it.
    explicit HtmlPage(ShownText &shown) : m_shown(shown) {}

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

    ShownText &m_shown;
    Markup m_markup;
    // How many of each are open.
    int m_templates = 0;
    int m_drawings = 0;
    int m_noscripts = 0;
    bool m_isInOtherTitle = false;
    bool m_hadTitle = false;
    bool m_hadH1 = false;
    /// Those of m_markup that the text now goes to.
    QList<FactText *> m_gathering;
    HtmlParser m_parser{*this};
};

} // namespace batchfetch
