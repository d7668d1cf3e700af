#pragma once

#include "runs/row.h"
#include "runs/run_info.h"
#include "runs/store/database.h"
#include "runs/store/row_ranges.h"

namespace batchfetch {

/// With %1 for the file.
QString whyRowsAreMissing();

/// With *** for every password, and in place of any rows that the run has.
void writeList(Database &database, int run, const UrlList &list, const Baseline &baseline);

// These fail the database if a row is missing.

void forEachListedRow(Database &database, int run, const QList<RowRange> &ranges,
                      const std::function<void(Row)> &take);
UrlList readWholeList(Database &database, const RunInfo &run);
/// Returns the length of the longest URL.
qsizetype measureList(Database &database, const RunInfo &run);

/// What each row requests, or its text if it is no URL, in order. Much quicker than whole rows.
void forEachUrl(Database &database, int run, const std::function<void(qsizetype, const QString &)> &take);

/// The SQL for the columns of a row's previous result.
QString previousColumns(Database &database);
/// Reads those, which start at `first`.
std::optional<PreviousResult> readPrevious(Database &database, const Statement &row, int first);

} // namespace batchfetch
