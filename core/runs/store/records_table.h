#pragma once

#include "runs/run_info.h"
#include "runs/store/database.h"
#include "runs/store/row_ranges.h"
#include "runs/summary/tally.h"

#include <memory>

namespace batchfetch {

/// Each takes the place of any earlier record of its row. Neither the body nor the URL is written.
void writeRecords(Database &database, int run, const QList<std::shared_ptr<const RowRecord>> &records);
void forEachRecord(Database &database, int run, const QList<RowRange> &ranges,
                   const std::function<void(const RowRecord &)> &take);
void dropRecordsBefore(Database &database, int run, qsizetype index);

/// Reads only what RowDigest and PreviousResult are made of, which is much quicker than whole rows. It leaves
/// out the rows that have neither a record nor a previous result.
void forEachOutline(Database &database, int run, const QList<RowRange> &ranges,
                    const std::function<void(const Row &)> &take);
/// Counts nothing but verdicts.
Tally countVerdicts(Database &database, const RunInfo &run);

} // namespace batchfetch
