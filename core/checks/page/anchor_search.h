#pragma once

#include "checks/html/html_parser.h"

#include <batchfetch/fetch_result.h>

#include <QSet>

#include <optional>

namespace batchfetch {

/// Returns the name of the anchor that a browser would scroll to, given a fragment with its "#". It is empty
/// if there is no fragment, or if the fragment is meant for a script or for the browser itself.
QString anchorNamedBy(const QString &fragment);
/// Does the same for the fragment that a row ends with after its redirects.
QString anchorOf(const FetchResult &response);

/// The ids of a page's elements, and the names of its <a> elements.
class PageAnchors {
public:
    /// Damaged input gives no anchors.
    static PageAnchors unpack(const QByteArray &packed);
    [[nodiscard]] QByteArray pack() const;

    void add(const QString &id);
    /// Every page has the empty anchor.
    [[nodiscard]] bool has(const QString &anchor) const;
    /// Returns the message for a link to this anchor, or an empty string if the page has it.
    [[nodiscard]] QString describeIfMissing(const QString &anchor) const;

private:
    /// Returns the anchor that is most like a missing one, or an empty string if none is close.
    [[nodiscard]] QString nearestTo(const QString &anchor) const;

    QStringList m_ids;
    QSet<QString> m_names;
    /// The names that a script finds whatever their case is.
    QSet<QString> m_foldedNames;
};

/// Collects the anchors of a page as it arrives.
class AnchorSearch : public HtmlParser::Listener {
public:
    PageAnchors anchors;

private:
    void open(const HtmlTag &tag) override;
};

} // namespace batchfetch
