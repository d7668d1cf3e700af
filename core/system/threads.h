#pragma once

#include <chrono>
#include <functional>

namespace batchfetch {

/// On Linux, keeps this thread and those it starts from interrupting each other at every hand-off, of which
/// Qt makes several for each request. It lowers no priority.
void favourThroughput();

/// Runs `job` on a thread with a small stack and no event loop, which nobody waits for. False if it could not
/// be started.
bool startDetached(std::function<void()> job);

/// How many of `wanted` further threads can run at once. It starts them to see, since what stands in the way
/// may be a limit of the user, of a container or of the kernel, and Qt hangs on a thread that did not start.
int startableThreads(int wanted);

/// The address space that one of Qt's threads takes for its stack.
std::size_t threadStackSize();

/// The processor time that the calling thread has used. It stands still while the process is stopped or waits
/// for a core.
std::chrono::nanoseconds threadProcessorTime();

} // namespace batchfetch
