#pragma once

#include "list/url_list.h"
#include "report/columns.h"

namespace batchfetch {

/// Joins a result to its row of the list: the URL as typed, the user's cells, and the verdict under any
/// expectations among them.
ReportRow reportRow(const UrlList &list, FetchResult result);

/// What would be sent for a row. `result.finalUrl` is empty if it is invalid.
ReportRow dryRunRow(const UrlList &list, qsizetype index);

} // namespace batchfetch
