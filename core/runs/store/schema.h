#pragma once

#include "runs/store/database.h"

namespace batchfetch {

/// "BFch"
inline constexpr int runFileApplicationId = 0x42466368;

/// Whether the database has its tables yet. Fails it if they are not those of a format that is known.
bool hasTables(Database &database);
/// Reading never upgrades a file, so a reader has to ask for this.
int formatOf(Database &database);
/// Before writing: creates the tables, or upgrades those of an older format.
void prepareTables(Database &database);

} // namespace batchfetch
