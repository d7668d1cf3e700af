#pragma once

#include "runs/updated_list.h"

namespace batchfetch::ui {

class MessageBar;

/// Updates the list in the background, asks where to put it, and says in `news` how it went.
void exportUpdatedList(const EditableList &list, const ListOrigin &origin, const RunRows &rows,
                       MessageBar &news);

} // namespace batchfetch::ui
