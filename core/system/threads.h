#pragma once

#include <chrono>
#include <functional>

namespace batchfetch {

/// On Linux, this stops the calling thread and its children from preempting each other at every hand-off, of
/// which Qt makes several for each request. It does not lower their priority.
void favourThroughput();

/// Runs `job` on a detached thread that takes little memory. Returns false if the thread could not be
/// started.
bool startDetached(std::function<void()> job);

/// The CPU time of the calling thread. It does not advance while the process is stopped or waits for a core.
std::chrono::nanoseconds threadProcessorTime();

} // namespace batchfetch
