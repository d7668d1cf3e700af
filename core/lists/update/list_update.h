#pragma once

#include "lists/office/workbook.h"
#include "lists/parsed_list.h"

#include <map>

namespace batchfetch {

/// Maps old URLs to new URLs. An old URL is written as displayUrl() shows the URL that was fetched.
using Replacements = QHash<QString, QString>;

/// The user's list in its own format, with URLs replaced.
struct UpdatedFile {
    QByteArray bytes;
    /// A name to save it under, such as "links-updated.xlsx".
    QString fileName;
    qsizetype replaced = 0;
    /// Tells the user what was left unchanged or is otherwise unexpected.
    QString notice{};
};

/// If the list came from one file, reads that file again and replaces the URLs in it. Otherwise it uses the
/// text of `list`. Rows are matched by URL, so the list may have been edited since the run. This call blocks.
Fallible<UpdatedFile> updateList(const EditableList &list, const ListOrigin &origin,
                                 const Replacements &replacements);
/// Returns "links-updated.SUFFIX" for a `path` such as "links.csv".
QString updatedFileName(const QString &path, const QString &suffix);

struct CellChange {
    QString oldText;
    QString newText;
    /// These are the targets of the cell's hyperlink, if it has one.
    QString oldLink;
    QString newLink;
    /// The number of URLs that this change replaces.
    qsizetype urls = 0;
    bool isDone = false;
};

using CellChanges = std::map<CellPosition, CellChange>;

/// Returns the workbook with these cells of one sheet changed, and sets `isDone` on each change that it made.
/// A cell that a formula computes is left alone. `bytes` must have passed readWorkbook(), which enforces the
/// limits.
Fallible<QByteArray> changeWorkbook(const QByteArray &bytes, const QString &sheet, CellChanges &changes);

struct TextUpdate {
    QString text;
    /// If the text is a sheet, these are the changes to make in the workbook.
    CellChanges cells{};
    /// These count the rows that have a replacement, and those among them that were changed.
    qsizetype moved = 0;
    qsizetype replaced = 0;
    /// Is true if passwords in the text were replaced by ***.
    bool lacksPasswords = false;
};

/// Replaces each row's URL where it appears, and changes nothing else. `reading` must be the parsed `text`.
TextUpdate updateText(const QString &text, const ParsedList &reading, const Replacements &replacements);

} // namespace batchfetch
