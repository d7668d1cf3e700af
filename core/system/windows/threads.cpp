#include "system/threads.h"

#include <qt_windows.h>

#include <system_error>
#include <thread>

namespace batchfetch {

void favourThroughput() {}

bool startDetached(std::function<void()> job)
{
    try {
        std::thread(std::move(job)).detach();
        return true;
    } catch (const std::system_error &) {
        return false;
    }
}

std::chrono::nanoseconds threadProcessorTime()
{
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
    const auto ticks = [](FILETIME time) {
        return std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
    };
    return std::chrono::nanoseconds(100 * (ticks(kernel) + ticks(user)));
}

} // namespace batchfetch
