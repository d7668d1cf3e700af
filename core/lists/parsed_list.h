#pragma once

#include "lists/run_list.h"

#include <memory>

namespace batchfetch {

/// The columns of a table that make it a redirect map, by name.
struct MapColumns {
    QString from;
    QString to;
    /// May be empty.
    QString status;
};

/// How a text that is being edited reads at present.
struct ParsedList {
    /// Never null. It has no rows if there is a problem.
    std::shared_ptr<const RunList> list = std::make_shared<RunList>();
    QString problem;
    /// Of the first row, if that is a URL.
    QString firstHost;
    /// Some rows are bare paths, which a base URL would complete.
    bool hasPaths = false;
    /// It was read as lines, but its first URL has a separator in it.
    bool mightBeTable = false;
    /// It is one address: that of a sitemap, of a robots.txt or of a site.
    bool mightBeSitemap = false;
    /// It has headings such as Old and New, and nothing is expected of its rows yet.
    std::optional<MapColumns> mightBeMap;
    /// What readList() was given.
    ListOptions options;
};

/// Unlike readList(), it takes the columns in `choices` as exact names, and ignores those that the text does
/// not have, so that a choice outlasts an edit. Safe in any thread.
ParsedList parseEditedList(const QString &text, const ListOptions &choices);

struct EditableList {
    QString text;
    ListOptions choices;

    friend bool operator==(const EditableList &, const EditableList &) = default;
};

/// The files that a text was opened from, for as long as it has not been edited.
struct ListOrigin {
    /// Absolute. Several have been joined.
    QStringList paths{};
    /// As the user has chosen it, or empty.
    QString encoding{};

    friend bool operator==(const ListOrigin &, const ListOrigin &) = default;
};

/// A text that parseEditedList() reads as this list, for one that has come without its own.
EditableList editableForm(const UrlList &list);
/// The same for a list of several files, with a column that says where each row was found.
EditableList editableFormWithSources(UrlList list);

/// The text with *** for every password in its URLs.
QString withoutSecrets(const QString &text, const ListOptions &choices);
/// With *** for a password in the base URL.
ListOptions withoutSecrets(ListOptions choices);

} // namespace batchfetch
