#include "base/logging.h"

namespace batchfetch {

Q_LOGGING_CATEGORY(poolLog, "batchfetch.pool", QtWarningMsg)
Q_LOGGING_CATEGORY(httpLog, "batchfetch.http", QtWarningMsg)
Q_LOGGING_CATEGORY(runLog, "batchfetch.run", QtWarningMsg)

} // namespace batchfetch
