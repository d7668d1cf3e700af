#pragma once

#include "row.h"

namespace batchfetch {

/// It passes, and was redirected by nothing but 301 and 308.
bool hasMovedForGood(const RowRecord &record);

/// Where a row that has moved for good now lives, with its own fragment. Any other stays as it was typed.
QString updatedUrl(const Row &row);

} // namespace batchfetch
