#include "system/process.h"

#include <qt_windows.h>

#include <ole2.h>

#include <atomic>
#include <cstdlib>

namespace batchfetch {
namespace {

std::atomic<bool> stopsInOrder = false;
std::atomic<ULONGLONG> askedToStopAt = 0;

/// Windows calls this on a new thread. As on Unix, a second Ctrl+C after two seconds ends the process at
/// once.
BOOL WINAPI catchConsoleEvent(DWORD event)
{
    if (!stopsInOrder)
        TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
    ULONGLONG first = 0;
    const bool isFirst = askedToStopAt.compare_exchange_strong(first, GetTickCount64());
    // When the console closes, the process is ended as soon as this returns, or else after five seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    if (!isFirst && GetTickCount64() - first >= 2000)
        TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
    return TRUE;
}

} // namespace

void tuneProcess()
{
    // Windows' own handler would exit in the way that exitProcess() avoids.
    SetConsoleCtrlHandler(catchConsoleEvent, TRUE);
}

void withUsersEnvironment(const std::function<void()> &startProgram)
{
    startProgram();
}

void catchStopSignals()
{
    stopsInOrder = true;
}

bool isAskedToStop()
{
    return askedToStopAt != 0;
}

void exitProcess(int exitCode)
{
    // What was copied in the window would otherwise vanish with it.
    OleFlushClipboard();
    // _Exit() would kill the other threads, and then run the destructors of each DLL. That of libstdc++ waits
    // for a lock that a thread holds while it ends.
    TerminateProcess(GetCurrentProcess(),
                     isAskedToStop() ? STATUS_CONTROL_C_EXIT : static_cast<UINT>(exitCode));
    std::_Exit(exitCode);
}

} // namespace batchfetch
