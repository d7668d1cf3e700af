#include "system/streams.h"

#include <QDir>
#include <qt_windows.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <optional>

#include <fcntl.h>
#include <io.h>

namespace batchfetch {
namespace {

HANDLE handleOf(int descriptor)
{
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

/// Returns nothing unless it is a console. _isatty() would be true for NUL too.
std::optional<DWORD> consoleMode(int descriptor)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOf(descriptor), &mode) ? std::optional(mode) : std::nullopt;
}

// A console is read and written in UTF-16. Its code page is shared with the shell, so it is left alone.

std::error_code writeToConsole(HANDLE console, const QString &text)
{
    DWORD written = 0;
    for (QStringView rest = text; !rest.isEmpty(); rest = rest.sliced(written)) {
        if (!WriteConsoleW(console, rest.utf16(), static_cast<DWORD>(rest.size()), &written, nullptr))
            return std::make_error_code(std::errc::io_error);
    }
    return {};
}

qint64 readFromConsole(HANDLE console, char *data, qint64 maxSize)
{
    static bool hasEnded = false;
    // A UTF-16 unit takes up to three bytes.
    QString line(std::min<qint64>(maxSize / 3, 16'384), Qt::Uninitialized);
    DWORD size = 0;
    if (!hasEnded && !ReadConsoleW(console, line.data(), static_cast<DWORD>(line.size()), &size, nullptr)) {
        errno = EIO;
        return -1;
    }
    line.truncate(size);
    // Ctrl+Z also counts after a pasted line that has no line end.
    if (const qsizetype end = line.indexOf(u'\x1a'); end >= 0) {
        line.truncate(end);
        hasEnded = true;
    }
    const QByteArray bytes = line.toUtf8();
    std::memcpy(data, bytes.constData(), bytes.size());
    return bytes.size();
}

} // namespace

void prepareStreams()
{
    for (std::FILE *stream : {stdin, stdout, stderr}) {
        const int descriptor = _fileno(stream);
        _setmode(descriptor, _O_BINARY);
        if (const auto mode = consoleMode(descriptor); mode && stream != stdin)
            SetConsoleMode(handleOf(descriptor), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

bool isTerminal(std::FILE *stream)
{
    return consoleMode(_fileno(stream)).has_value();
}

bool obeysEscapes(std::FILE *stream)
{
    return (consoleMode(_fileno(stream)).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0 &&
           qgetenv("TERM") != "dumb";
}

int terminalWidth(std::FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    return GetConsoleScreenBufferInfo(handleOf(_fileno(stream)), &screen)
               ? screen.srWindow.Right - screen.srWindow.Left + 1
               : 80;
}

QString pathOfStream(std::FILE *stream)
{
    const HANDLE file = handleOf(_fileno(stream));
    std::wstring path(32'768, L'\0');
    if (GetFileType(file) != FILE_TYPE_DISK)
        return {};
    path.resize(GetFinalPathNameByHandleW(file, path.data(), static_cast<DWORD>(path.size()), 0));
    return QDir::fromNativeSeparators(QString::fromStdWString(path));
}

std::error_code writeFully(int descriptor, QByteArrayView bytes)
{
    if (consoleMode(descriptor))
        return writeToConsole(handleOf(descriptor), QString::fromUtf8(bytes));
    while (!bytes.isEmpty()) {
        const int written = _write(descriptor, bytes.data(),
                                   static_cast<unsigned>(std::min<qsizetype>(bytes.size(), INT_MAX)));
        // The C library calls a pipe that has no reader an invalid argument.
        if (written < 0)
            return {_doserrno == ERROR_NO_DATA ? EPIPE : errno, std::generic_category()};
        bytes = bytes.sliced(written);
    }
    return {};
}

qint64 readSome(int descriptor, char *data, qint64 maxSize)
{
    return consoleMode(descriptor)
               ? readFromConsole(handleOf(descriptor), data, maxSize)
               : _read(descriptor, data, static_cast<unsigned>(std::min<qint64>(maxSize, INT_MAX)));
}

} // namespace batchfetch
