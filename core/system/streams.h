#pragma once

#include <QByteArrayView>
#include <QString>

#include <cstdio>
#include <system_error>

/// Operations on files and standard streams that standard C++ and Qt do not offer.
namespace batchfetch {

/// Makes a closed pipe or a file size limit fail a write instead of ending the process.
void prepareStreams();

bool isTerminal(std::FILE *stream);
/// Returns the width in characters, or 80 if it is unknown.
int terminalWidth(std::FILE *stream);

// The next two functions block even if the command was given a non-blocking pipe.

std::error_code writeFully(int descriptor, QByteArrayView bytes);
/// Like read(2), it returns 0 at the end, and -1 with errno set after a failure.
qint64 readSome(int descriptor, char *data, qint64 maxSize);

/// Waits until what has been written is on the disk.
bool syncToDisk(int descriptor);

/// Whether a path such as /dev/stdout refers to a file descriptor that is already open.
bool namesADescriptor(const QString &path);

} // namespace batchfetch
