#pragma once

#include "system/machine.h"

#include <QTimer>

namespace batchfetch {

/// Notices that the process has stood still: the computer slept, or the process was stopped.
class SleepWatch : public QObject {
    Q_OBJECT

public:
    /// `machine` must outlive it.
    explicit SleepWatch(const Machine &machine);

    /// On waking, any timer may fire before this one's own. So call it before believing one.
    void check();

Q_SIGNALS:
    void woke();

private:
    const Machine &m_machine;
    QTimer m_pulse;
    std::chrono::milliseconds m_lastSeen;
};

} // namespace batchfetch
