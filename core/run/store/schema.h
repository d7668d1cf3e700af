#pragma once

#include "store/database.h"

namespace batchfetch {

/// "BFch"
inline constexpr int runFileApplicationId = 0x42466368;

/// Whether the database has its tables yet. Fails it if they are not those of a format that is known.
bool hasTables(Database &database);
void createTables(Database &database);

} // namespace batchfetch
