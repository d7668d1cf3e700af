#pragma once

#include "runs/run_info.h"
#include "runs/store/database.h"

namespace batchfetch {

/// Rising.
QList<int> readRunNumbers(Database &database);
/// Fails the database if that run has gone.
RunInfo readRunInfo(Database &database, int number);
/// Adds it, or takes the place of the one with its number.
void writeRunInfo(Database &database, const RunInfo &run);
/// Counts as a revision.
void writeRunClock(Database &database, int number, RunClock clock);
/// Unless the run has changed since that revision. It is no revision itself, since no row changes.
void writeDelivered(Database &database, int number, qint64 revision);
/// With their rows.
void dropAllButNewest(Database &database, int kept);

} // namespace batchfetch
