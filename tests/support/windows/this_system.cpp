#include "this_system.h"

#include <QDir>
#include <qt_windows.h>

#include <aclapi.h>
#include <sddl.h>

namespace batchfetch::test {

quint64 FileSizeLimit::exchangeLimit(quint64 /*bytes*/)
{
    qFatal("This test must start with NEEDS_FILE_SIZE_LIMIT");
}

bool isPrivate(const QString &path)
{
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    wchar_t *text = nullptr;
    if (GetNamedSecurityInfoW(qUtf16Printable(QDir::toNativeSeparators(path)), SE_FILE_OBJECT,
                              DACL_SECURITY_INFORMATION, nullptr, nullptr, nullptr, nullptr,
                              &descriptor) != ERROR_SUCCESS)
        return false;
    ConvertSecurityDescriptorToStringSecurityDescriptorW(descriptor, SDDL_REVISION_1,
                                                         DACL_SECURITY_INFORMATION, &text, nullptr);
    const QString rules = QString::fromWCharArray(text);
    LocalFree(text);
    LocalFree(descriptor);
    // One rule is for the system, and one for the user.
    return rules.count("(A;") == 2 && rules.contains(";SY)");
}

void startStoppable(QProcess &process, const QString &program, const QStringList &arguments)
{
    // This gives it a console of its own.
    process.setCreateProcessArgumentsModifier(
        [](QProcess::CreateProcessArguments *call) { call->flags |= CREATE_NO_WINDOW; });
    process.start(program, arguments);
}

void askToStop(QProcess &process)
{
    // The event goes to every process on a console, so this one joins that console and ignores it.
    FreeConsole();
    if (!AttachConsole(static_cast<DWORD>(process.processId())))
        qFatal("Cannot attach to the console: %s", qPrintable(qt_error_string()));
    SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE);
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
}

QString makeBrowserRelay(const QString &folder, quint16 port)
{
    QString program = QString("%1/browser.%2.exe").arg(folder).arg(port);
    if (!QFile::copy(BATCHFETCH_BROWSER_RELAY, program))
        qFatal("Cannot copy " BATCHFETCH_BROWSER_RELAY);
    return program;
}

} // namespace batchfetch::test
