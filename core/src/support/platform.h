#pragma once

#include <cstdio>

/// All that BatchFetch needs beyond standard C++ and Qt.
namespace batchfetch::platform {

bool isTerminal(std::FILE *stream);
/// In characters; 80 if it cannot be told.
int terminalWidth(std::FILE *stream);
/// Makes standard streams carry bytes unchanged, and a closed pipe or a file size limit fail a write instead
/// of ending the process.
void prepareStreams();

/// On Linux, keeps this thread and those it starts from interrupting each other at every hand-off, of which
/// Qt makes several for each request. It lowers no priority.
void favourThroughput();

} // namespace batchfetch::platform
