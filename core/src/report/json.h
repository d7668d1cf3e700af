#pragma once

#include "report/columns.h"

namespace batchfetch {

/// One row as one JSON object. Written directly because QJsonObject would sort the columns by name.
QString toJson(const QList<Column> &columns, const ReportRow &row);

} // namespace batchfetch
