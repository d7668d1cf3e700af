#pragma once

#include <cstdio>

/// All that the command needs beyond standard C++ and Qt.
namespace batchfetch::platform {

bool isTerminal(std::FILE *stream);
/// In characters; 80 if it cannot be told.
int terminalWidth(std::FILE *stream);
/// Makes standard streams carry bytes unchanged, and a closed pipe or a file size limit fail a write instead
/// of ending the process.
void prepareStreams();

} // namespace batchfetch::platform
