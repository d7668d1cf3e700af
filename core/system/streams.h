#pragma once

#include <QByteArrayView>

#include <cstdio>
#include <system_error>

/// What the command needs of the standard streams, beyond standard C++ and Qt.
namespace batchfetch {

/// Makes them carry bytes unchanged, and a closed pipe or a file size limit fail a write instead of ending
/// the process.
void prepareStreams();

bool isTerminal(std::FILE *stream);
/// In characters; 80 if it cannot be told.
int terminalWidth(std::FILE *stream);

// Whoever started the command may have given it a pipe that does not block. These two wait all the same.

std::error_code writeFully(int descriptor, QByteArrayView bytes);
/// As read(2): 0 at the end, and -1 with errno after a failure.
qint64 readSome(int descriptor, char *data, qint64 most);

} // namespace batchfetch
