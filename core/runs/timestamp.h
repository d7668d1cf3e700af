#pragma once

#include <QDateTime>

namespace batchfetch {

/// "2026-01-31T23:59:59Z". Formatting costs more than judging a row, so it is done once a second.
inline QString timestampOfNow()
{
    thread_local qint64 second = 0;
    thread_local QString text;
    if (const qint64 now = QDateTime::currentSecsSinceEpoch(); std::exchange(second, now) != now)
        text = QDateTime::currentDateTimeUtc().toString(Qt::ISODate);
    return text;
}

} // namespace batchfetch
