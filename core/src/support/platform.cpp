#include "support/platform.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <csignal>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace batchfetch::platform {

constexpr int usualWidth = 80;

#ifdef _WIN32

bool isTerminal(std::FILE *stream)
{
    return _isatty(_fileno(stream)) != 0;
}

int terminalWidth(std::FILE * /*stream*/)
{
    return usualWidth;
}

void prepareStreams()
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
}

#else

bool isTerminal(std::FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

int terminalWidth(std::FILE *stream)
{
    winsize size{};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : usualWidth;
}

void prepareStreams()
{
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

#endif

void favourThroughput()
{
#ifdef __linux__
    const sched_param parameters{};
    if (sched_getscheduler(0) == SCHED_OTHER)
        sched_setscheduler(0, SCHED_BATCH, &parameters);
#endif
}

} // namespace batchfetch::platform
