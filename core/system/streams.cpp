#include "system/streams.h"

#include <cerrno>
#include <fcntl.h>
#include <initializer_list>

#ifdef _WIN32
#include <io.h>
#else
#include <csignal>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace batchfetch {
namespace {

constexpr int usualWidth = 80;

enum class Direction { In, Out };

/// After a call has failed: waits if that is all it takes, and says whether to repeat the call.
bool waitToRepeat([[maybe_unused]] int descriptor, [[maybe_unused]] Direction direction)
{
#ifndef _WIN32
    if (errno == EAGAIN) {
        pollfd wanted{descriptor, static_cast<short>(direction == Direction::In ? POLLIN : POLLOUT), 0};
        if (poll(&wanted, 1, -1) >= 0)
            return true;
    }
#endif
    return errno == EINTR;
}

} // namespace

void prepareStreams()
{
#ifdef _WIN32
    _setmode(fileno(stdin), _O_BINARY);
    _setmode(fileno(stdout), _O_BINARY);
#else
    // A closed stream must stay useless, and not lend its number to the next file or socket.
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool isTerminal(std::FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

int terminalWidth([[maybe_unused]] std::FILE *stream)
{
#ifndef _WIN32
    if (winsize size{}; ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        return size.ws_col;
#endif
    return usualWidth;
}

std::error_code writeFully(int descriptor, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const qint64 written = write(descriptor, bytes.data(), bytes.size());
        if (written >= 0)
            bytes = bytes.sliced(written);
        else if (!waitToRepeat(descriptor, Direction::Out))
            return {errno, std::generic_category()};
    }
    return {};
}

qint64 readSome(int descriptor, char *data, qint64 most)
{
    while (true) {
        const qint64 size = read(descriptor, data, most);
        if (size >= 0 || !waitToRepeat(descriptor, Direction::In))
            return size;
    }
}

} // namespace batchfetch
