#pragma once

#include <functional>

namespace batchfetch {

/// Applies the process-wide settings of the two programs, which a library must not impose on its host.
void prepareProcessForFetching();
/// The part of prepareProcessForFetching() that differs between systems.
void tuneProcess();
/// Restores the user's environment while `startProgram` runs, so that a child process inherits that.
void withUsersEnvironment(const std::function<void()> &startProgram);

/// Makes Ctrl+C, SIGTERM and a closing terminal only set isAskedToStop(). SIGHUP stays ignored if it was, as
/// under nohup.
void catchStopSignals();
bool isAskedToStop();

/// Ends the process. If a signal was caught, it ends as that signal would, so that the calling shell sees it.
/// Destructors are skipped, because ~QCoreApplication would wait for DNS lookups, which cannot be aborted.
[[noreturn]] void exitProcess(int exitCode);

} // namespace batchfetch
