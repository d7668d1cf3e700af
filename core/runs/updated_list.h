#pragma once

#include "lists/parsed_list.h"
#include "runs/run_rows.h"

namespace batchfetch {

/// The user's own list, with each URL whose move is sure replaced by its new address.
struct UpdatedList {
    /// A list from one file is that file as it is now, in its own format. Any other is the text of `list`.
    /// Rows are matched by their URLs, so it may have been edited since `rows` were fetched. Blocks.
    static Fallible<UpdatedList> of(const EditableList &list, const ListOrigin &origin, const RunRows &rows);

    QByteArray bytes;
    /// "links-updated.xlsx"
    QString fileName;
    qsizetype replaced = 0;
    /// Whatever is not as the user would expect.
    QString notice{};
};

} // namespace batchfetch
