#include "system/streams.h"

#include <cerrno>
#include <csignal>
#include <initializer_list>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace batchfetch {
namespace {

/// Returns whether a read or write that has failed should be repeated. If it would have blocked, this waits
/// for `event` first.
bool waitToRepeat(int descriptor, short event)
{
    pollfd wanted{descriptor, event, 0};
    return (errno == EAGAIN && poll(&wanted, 1, -1) >= 0) || errno == EINTR;
}

} // namespace

void prepareStreams()
{
    // A closed standard stream must keep failing, and its number must not be reused for a file or socket.
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool isTerminal(std::FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

bool obeysEscapes(std::FILE *stream)
{
    return isTerminal(stream) && qgetenv("TERM") != "dumb";
}

int terminalWidth(std::FILE *stream)
{
    winsize size{};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

QString pathOfStream(std::FILE *stream)
{
    return stream == stdin ? QStringLiteral("/dev/stdin") : QStringLiteral("/dev/stdout");
}

std::error_code writeFully(int descriptor, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const qint64 written = write(descriptor, bytes.data(), bytes.size());
        if (written >= 0)
            bytes = bytes.sliced(written);
        else if (!waitToRepeat(descriptor, POLLOUT))
            return {errno, std::generic_category()};
    }
    return {};
}

qint64 readSome(int descriptor, char *data, qint64 maxSize)
{
    while (true) {
        const qint64 size = read(descriptor, data, maxSize);
        if (size >= 0 || !waitToRepeat(descriptor, POLLIN))
            return size;
    }
}

} // namespace batchfetch
