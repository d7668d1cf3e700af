#pragma once

#include <QLoggingCategory>

namespace batchfetch {

// Off until QT_LOGGING_RULES has batchfetch.*=true. People send these traces to strangers, so a line may have
// numbers, codes and origins, but no path, query, header, cell or message.

Q_DECLARE_LOGGING_CATEGORY(poolLog)
Q_DECLARE_LOGGING_CATEGORY(httpLog)
Q_DECLARE_LOGGING_CATEGORY(runLog)

} // namespace batchfetch
