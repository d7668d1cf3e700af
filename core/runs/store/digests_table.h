#pragma once

#include "runs/run_info.h"
#include "runs/store/database.h"
#include "runs/summary/digest.h"

/// Reading every record of a long run takes seconds, so what they add up to is stored beside them. It is only
/// a shortcut: it counts for one revision of the run and one release, and a file need not have the table.
namespace batchfetch {

/// For the run as it stands in the file. Does nothing for one with few records.
void writeDigests(Database &database, int run, const RunDigests &digests);
std::optional<RunDigests> readDigests(Database &database, const RunInfo &run);
void dropDigestsBefore(Database &database, int run);

} // namespace batchfetch
