#include "fetch/sleep_watch.h"

namespace batchfetch {
namespace {

constexpr std::chrono::milliseconds pulseInterval{200};
constexpr std::chrono::milliseconds shortestSleep{1000};

} // namespace

SleepWatch::SleepWatch(const Machine &machine) : m_machine(machine), m_lastSeen(machine.wallClock())
{
    m_pulse.callOnTimeout(this, &SleepWatch::check);
    m_pulse.start(pulseInterval);
}

void SleepWatch::check()
{
    const auto now = m_machine.wallClock();
    if (now - std::exchange(m_lastSeen, now) >= shortestSleep)
        Q_EMIT woke();
}

} // namespace batchfetch
