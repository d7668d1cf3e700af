#pragma once

#include "lists/update/list_update.h"
#include "runs/run_rows.h"

namespace batchfetch {

/// The user's list, with each permanently redirected URL replaced if that is safe.
struct UpdatedList : UpdatedFile {
    /// Collects the replacements from `rows` and applies them with updateList(). This call blocks.
    static Fallible<UpdatedList> of(const EditableList &list, const ListOrigin &origin, const RunRows &rows);
};

} // namespace batchfetch
