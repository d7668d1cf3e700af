#pragma once

#include "lists/update/text_update.h"

namespace batchfetch {

/// What is to change in the user's list.
struct ListChanges {
    Replacements replacements{};
    /// If this is set, a table gets two columns with the results.
    std::optional<LinkResults> results{};
};

/// The user's list in its own format, with URLs replaced.
struct UpdatedFile {
    /// Returns `notice`, with a warning if `path` has the extension of another format.
    [[nodiscard]] QString noticeFor(const QString &path) const;

    QByteArray bytes;
    /// A name to save it under, such as "links-updated.xlsx".
    QString fileName;
    qsizetype replaced = 0;
    /// Tells the user what was left unchanged or is otherwise unexpected.
    QString notice{};
};

/// If the list came from one file, reads that file again and changes it. Otherwise it uses the text of
/// `list`. Rows are matched by URL, so the list may have been edited since the run. This call blocks.
Fallible<UpdatedFile> updateList(const EditableList &list, const ListOrigin &origin,
                                 const ListChanges &changes);

} // namespace batchfetch
