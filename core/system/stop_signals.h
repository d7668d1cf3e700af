#pragma once

namespace batchfetch {

/// From now on SIGINT, SIGTERM and SIGHUP only ask the command to stop. A SIGHUP that is ignored, as under
/// nohup, stays so.
void catchStopSignals();
bool isAskedToStop();

/// Ends the process: by the signal if there was one, so that a calling shell sees the interrupt. It skips the
/// destructors, since ~QCoreApplication would wait for name lookups, which cannot be aborted.
[[noreturn]] void leave(int exitCode);

} // namespace batchfetch
