#pragma once

#include <QDateTime>

namespace batchfetch {

/// "2026-01-31T23:59:59Z"
inline QString timestampOfNow()
{
    return QDateTime::currentDateTimeUtc().toString(Qt::ISODate);
}

} // namespace batchfetch
