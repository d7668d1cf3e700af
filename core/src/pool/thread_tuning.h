#pragma once

namespace batchfetch {

/// On Linux, keeps this thread and those it starts from interrupting each other at every hand-off, of which
/// Qt makes several for each request. It lowers no priority.
void favourThroughput();

} // namespace batchfetch
