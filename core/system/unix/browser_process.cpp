#include "system/browser_process.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QThread>

#include <csignal>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace batchfetch {

QStringList usualBrowsers()
{
    return {QStringLiteral("chromium"),
            QStringLiteral("google-chrome"),
            QStringLiteral("google-chrome-stable"),
            QStringLiteral("microsoft-edge"),
            QStringLiteral("microsoft-edge-stable"),
            QStringLiteral("chromium-browser"),
            QStringLiteral("/usr/bin/chromium"),
            QStringLiteral("/opt/google/chrome/chrome"),
            QStringLiteral("/opt/microsoft/msedge/msedge"),
            QStringLiteral("/Applications/Chromium.app/Contents/MacOS/Chromium"),
            QStringLiteral("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
            QStringLiteral("/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge")};
}

void BrowserProcess::launch(QStringList flags, bool isVisible)
{
    auto variables = QProcessEnvironment::systemEnvironment();
    // The browser makes a socket in this folder, and the path of a socket must be short.
    constexpr qsizetype maxTemporaryPath = 56;
    variables.insert(QStringLiteral("TMPDIR"),
                     m_folder.toUtf8().size() <= maxTemporaryPath ? m_folder : QStringLiteral("/tmp"));
    variables.insert(QStringLiteral("BREAKPAD_DUMP_LOCATION"), m_folder);
    if (!isVisible) {
        for (const char *name :
             {"DISPLAY", "WAYLAND_DISPLAY", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
            variables.remove(QLatin1String(name));
        variables.insert(QStringLiteral("HOME"), m_folder);
        variables.insert(QStringLiteral("DBUS_SESSION_BUS_ADDRESS"), QStringLiteral("disabled:"));
    }
    setProcessEnvironment(variables);
    setStandardErrorFile(logPath());
    // Chromium refuses to start its sandbox as root.
    if (geteuid() == 0)
        flags.append(QStringLiteral("--no-sandbox"));
    setArguments(flags);
    setChildProcessModifier([] {
        // In a group of its own, the browser does not get the terminal's Ctrl+C, and can be killed whole.
        setpgid(0, 0);
        // Its crash handlers leave the group. But they inherit this lock, which lasts until the last has
        // ended.
        flock(STDERR_FILENO, LOCK_EX);
        dup2(STDIN_FILENO, 3);
        dup2(STDOUT_FILENO, 4);
        const int nothing =
            ::open("/dev/null", O_RDWR | O_CLOEXEC); // NOLINT(cppcoreguidelines-pro-type-vararg)
        dup2(nothing, STDIN_FILENO);
        dup2(nothing, STDOUT_FILENO);
    });
    start();
    m_group = processId();
}

BrowserProcess::~BrowserProcess()
{
    if (m_group <= 0)
        return;
    ::kill(-static_cast<pid_t>(m_group), SIGKILL);
    kill();
    waitForFinished();
    QFile log(logPath());
    const QDeadlineTimer limit(std::chrono::seconds(2));
    if (log.open(QIODevice::ReadOnly)) {
        while (flock(log.handle(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && !limit.hasExpired())
            QThread::msleep(5);
    }
}

} // namespace batchfetch
