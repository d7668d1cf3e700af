#pragma once

#include "lists/run_list.h"

#include <memory>

namespace batchfetch {

/// The names of the columns that make a table a redirect map.
struct MapColumns {
    QString from;
    QString to;
    /// It is empty if the table has no status column.
    QString status;
};

/// Recognises a redirect map by headings such as Old and New, with URLs or paths under both.
std::optional<MapColumns> findMapColumns(const UrlList &table);

/// The result of parsing the text in the editor, with hints for what the window can offer.
struct ParsedList {
    /// It is never null, and has no rows if there is a problem.
    std::shared_ptr<const RunList> list = std::make_shared<RunList>();
    QString problem;
    /// The host of the first row, if that is a URL.
    QString firstHost;
    /// Some rows are bare paths, which a base URL would complete.
    bool hasPaths = false;
    /// The text was read as lines, but its first URL contains a comma or a semicolon.
    bool mightBeTable = false;
    /// The list is a single URL of a sitemap, a robots.txt or a site's root.
    bool mightBeSitemap = false;
    bool isOneAddress = false;
    /// It is set if the table has headings such as Old and New, and no expected URL column is chosen yet.
    std::optional<MapColumns> mightBeMap;
    /// The options with which the rows were read. They give columns by number.
    ListOptions options;
};

/// Unlike readList(), this takes the columns in `choices` as exact names and ignores those that the text
/// lacks, so that a choice survives an edit. It is thread-safe.
ParsedList parseEditedList(const QString &text, const ListOptions &choices);

struct EditableList {
    QString text;
    ListOptions choices;

    friend bool operator==(const EditableList &, const EditableList &) = default;
};

/// The files that a text was opened from. It applies only until the text is edited.
struct ListOrigin {
    /// The paths are absolute. If there are several, their lists were joined.
    QStringList paths{};
    /// The encoding that the user chose, if any.
    QString encoding{};

    friend bool operator==(const ListOrigin &, const ListOrigin &) = default;
};

/// The heading of the column that toEditableListWithSources() adds.
inline constexpr QLatin1String sourceHeading("found_at");

/// Builds a text that parseEditedList() reads back as `list`, for when the original text is not available.
EditableList toEditableList(const UrlList &list);
/// Like toEditableList(), but adds a last column with the file and line of each row.
EditableList toEditableListWithSources(UrlList list);

/// Returns the text with *** in place of every password in its URLs. Of a HAR file, only the URLs are left.
QString withoutSecrets(const QString &text, const ListOptions &choices);
/// Returns the options with *** in place of a password in the base URL.
ListOptions withoutSecrets(ListOptions choices);

} // namespace batchfetch
