#pragma once

#include <QByteArrayView>
#include <QString>

#include <cstdio>
#include <system_error>

/// Operations on the terminal and the standard streams that standard C++ and Qt do not offer.
namespace batchfetch {

/// Makes the streams pass bytes unchanged, and makes a closed pipe or a file size limit fail a write instead
/// of ending the process.
void prepareStreams();

bool isTerminal(std::FILE *stream);
/// Whether it is a terminal that obeys the escape sequences for colours and for erasing a line.
bool obeysEscapes(std::FILE *stream);
/// Returns the width in characters, or 80 if it is unknown.
int terminalWidth(std::FILE *stream);

/// A path that leads to the file behind standard input or output, if there is such a file.
QString pathOfStream(std::FILE *stream);

// The next two functions block even if the command was given a non-blocking pipe. A terminal's text is UTF-8.

std::error_code writeFully(int descriptor, QByteArrayView bytes);
/// Like read(2), it returns 0 at the end, and -1 with errno set after a failure.
qint64 readSome(int descriptor, char *data, qint64 maxSize);

} // namespace batchfetch
