#pragma once

#include "checks/page/anchor_search.h"
#include "checks/page/html_page.h"

#include <QHash>

namespace batchfetch {

/// Returns the target of a hyperlink or a stylesheet, or the source of an image, a script, a frame or a
/// medium. It returns an empty string for any other tag.
QString mainLinkOf(const HtmlTag &tag);

struct PageLink {
    /// It is absolute, has its fragment, and has *** for a password.
    QString url;
    /// The text of a hyperlink, or the alternative text of an image.
    QString text{};
    /// The page loads it as a part of itself, and it is no frame.
    bool isEmbedded = false;

    friend bool operator==(const PageLink &, const PageLink &) = default;
};

/// The distinct links of one page, in the page's order.
struct PageLinks {
    /// Damaged input gives no links.
    static PageLinks unpack(const QByteArray &packed);
    [[nodiscard]] QByteArray pack() const;

    QList<PageLink> links{};
    /// These two count the links that are left out: those that are not http or https, and those such as
    /// "#usage" that lead to a part of the same page, unless that part is missing.
    qsizetype nonWeb = 0;
    qsizetype withinPage = 0;
    /// False if there were so many that the last ones have been dropped. It is not packed.
    bool isComplete = true;
};

/// Collects the links and embedded resources of a page as it arrives.
class LinkSearch : public HtmlParser::Listener {
public:
    /// Resolves the links of the page at `url`. `anchors` is null if the page's anchors are not checked.
    [[nodiscard]] PageLinks finish(const WebUrl &url, const Markup &markup, const PageAnchors *anchors);

private:
    void open(const HtmlTag &tag) override;
    void close(QStringView name) override;
    void text(QStringView text) override;
    /// Returns the position in m_links, or -1 if the reference is empty.
    qsizetype add(const QString &reference, bool isEmbedded);
    void addSourceSet(QStringView set);
    void offerText(qsizetype link, const QString &text);
    void endHyperlink();

    /// Their URLs are not resolved yet, since a <base> also applies to the links before it.
    QList<PageLink> m_links;
    QHash<QString, qsizetype> m_positions;
    int m_templates = 0;
    /// The open <a>, with its text, and with what stands for it if it has none.
    qsizetype m_hyperlink = -1;
    FactText m_text;
    QString m_label;
};

} // namespace batchfetch
