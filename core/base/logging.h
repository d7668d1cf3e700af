#pragma once

#include <QLoggingCategory>

namespace batchfetch {

// Logging is off unless QT_LOGGING_RULES has batchfetch.*=true. People attach these logs to bug reports, so a
// line may contain numbers, codes and origins, but no path, query, header, cell or message.

Q_DECLARE_LOGGING_CATEGORY(poolLog)
Q_DECLARE_LOGGING_CATEGORY(httpLog)
Q_DECLARE_LOGGING_CATEGORY(runLog)

} // namespace batchfetch
