#include "system/browser_process.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QThread>
#include <qt_windows.h>

namespace batchfetch {

QStringList usualBrowsers()
{
    QStringList paths;
    for (const char *program :
         {"/Microsoft/Edge/Application/msedge.exe", "/Google/Chrome/Application/chrome.exe",
          "/Chromium/Application/chrome.exe"}) {
        for (const char *variable : {"ProgramFiles(x86)", "ProgramFiles", "LOCALAPPDATA"}) {
            if (const QString folder = qEnvironmentVariable(variable); !folder.isEmpty())
                paths.append(QDir::fromNativeSeparators(folder) + QLatin1String(program));
        }
    }
    return paths;
}

void BrowserProcess::launch(QStringList flags, bool /*isVisible*/)
{
    // Without these, the browser may start itself anew, and the new process would not have the pipes.
    flags += {QStringLiteral("--edge-skip-compat-layer-relaunch"), QStringLiteral("--do-not-de-elevate")};
    setArguments(flags);
    auto variables = QProcessEnvironment::systemEnvironment();
    for (const char *name : {"TEMP", "TMP", "BREAKPAD_DUMP_LOCATION"})
        variables.insert(QLatin1String(name), QDir::toNativeSeparators(m_folder));
    setProcessEnvironment(variables);
    setStandardErrorFile(logPath());

    // The job also ends the browser if this process is killed.
    const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    m_group = reinterpret_cast<qintptr>(job);

    std::wstring commandLine;
    const PROCESS_INFORMATION *started = nullptr;
    setCreateProcessArgumentsModifier([&](CreateProcessArguments *call) {
        // The pipes that QProcess has made for the standard streams are named on the command line instead.
        STARTUPINFOW &streams = *call->startupInfo;
        commandLine = call->arguments + QStringLiteral(" --remote-debugging-io-pipes=%1,%2")
                                            .arg(HandleToULong(streams.hStdInput))
                                            .arg(HandleToULong(streams.hStdOutput))
                                            .toStdWString();
        call->arguments = commandLine.data();
        streams.hStdInput = nullptr;
        streams.hStdOutput = streams.hStdError;
        // It must be in the job before it starts helpers. In a group of its own, it does not get Ctrl+C.
        call->flags |= CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP;
        started = call->processInformation;
    });
    start();
    setCreateProcessArgumentsModifier({});
    if (state() != NotRunning) {
        AssignProcessToJobObject(job, started->hProcess);
        ResumeThread(started->hThread);
    }
}

BrowserProcess::~BrowserProcess()
{
    const auto job = reinterpret_cast<HANDLE>(m_group);
    if (!job)
        return;
    TerminateJobObject(job, 1);
    kill();
    waitForFinished();
    // The folder cannot be removed while a helper has a file in it open.
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION facts{};
    const QDeadlineTimer limit(std::chrono::seconds(2));
    while (
        QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &facts, sizeof facts, nullptr) &&
        facts.ActiveProcesses > 0 && !limit.hasExpired())
        QThread::msleep(5);
    CloseHandle(job);
}

} // namespace batchfetch
