#pragma once

#include <QTimer>

#include <functional>

namespace batchfetch {

/// A QTimer that calls `onTimeout` once after each start().
class SingleShotTimer : public QTimer {
public:
    explicit SingleShotTimer(std::function<void()> onTimeout, std::chrono::milliseconds delay = {},
                             Qt::TimerType type = Qt::CoarseTimer)
    {
        setSingleShot(true);
        setInterval(delay);
        setTimerType(type);
        callOnTimeout(this, std::move(onTimeout));
    }
};

} // namespace batchfetch
