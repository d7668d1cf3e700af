#include "../command.h"
#include "checks.h"
#include "files.h"
#include "stub_server.h"
#include "this_system.h"

#include <QStringEncoder>
#include <QTemporaryDir>
#include <qt_windows.h>

using namespace batchfetch::test;

namespace {

/// A console of this process's own, on which the command runs as if it had been typed there.
class Console {
public:
    explicit Console(const QStringList &arguments)
    {
        // This first process only keeps the console, which has no window, so that it can be read afterwards.
        startStoppable(m_keeper, BATCHFETCH_CLI, {});
        FreeConsole();
        if (!QTest::qWaitFor([&] { return AttachConsole(DWORD(m_keeper.processId())); }))
            qFatal("Cannot attach to the console");
        m_keyboard = open(L"CONIN$");
        m_screen = open(L"CONOUT$");
        command.setCreateProcessArgumentsModifier([this](QProcess::CreateProcessArguments *call) {
            call->flags &= ~CREATE_NO_WINDOW;
            call->startupInfo->hStdInput = m_keyboard;
            call->startupInfo->hStdOutput = call->startupInfo->hStdError = m_screen;
        });
        command.start(BATCHFETCH_CLI, arguments);
    }
    ~Console()
    {
        CloseHandle(m_keyboard);
        CloseHandle(m_screen);
        FreeConsole();
        waitForExit(m_keeper);
    }
    Q_DISABLE_COPY_MOVE(Console)

    void type(const QString &text) const
    {
        for (const QChar c : text) {
            INPUT_RECORD key{KEY_EVENT, {}};
            key.Event.KeyEvent = {TRUE, 1, WORD(c == '\r' ? VK_RETURN : 0), 0, {c.unicode()}, 0};
            DWORD written = 0;
            WriteConsoleInputW(m_keyboard, &key, 1, &written);
        }
    }

    [[nodiscard]] QString shown() const
    {
        QString text(4000, ' ');
        DWORD size = 0;
        ReadConsoleOutputCharacterW(m_screen, reinterpret_cast<wchar_t *>(text.data()), 4000, {}, &size);
        return text.simplified();
    }

    QProcess command;

private:
    static HANDLE open(const wchar_t *name)
    {
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        return CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                           OPEN_EXISTING, 0, nullptr);
    }

    QProcess m_keeper;
    HANDLE m_keyboard = nullptr;
    HANDLE m_screen = nullptr;
};

} // namespace

class ConsoleTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void typedTextIsReadUpToControlZ()
    {
        const StubServer server;
        Console console({"-q", "--format", "csv", "--columns", "verdict,url"});
        QTRY_VERIFY_WITH_TIMEOUT(console.shown().contains("press Ctrl+Z and Enter"), 60'000);
        console.type(server.url("/prüfung") + '\r' + server.url("/привет") + "\x1a\r");
        QCOMPARE(waitForExit(console.command).code, 0);
        VERIFY_CONTAINS(console.shown(), "ok," + server.url("/prüfung") + " ok," + server.url("/привет"));
    }

    void aStopKeepsEveryRow()
    {
        const StubServer server;
        QProcess process;
        startStoppable(process, BATCHFETCH_CLI,
                       {"-j", "1", "--columns", "outcome", server.url(), server.url("/hold"), server.url()});
        QTRY_COMPARE_WITH_TIMEOUT(server.requests("/hold").size(), 1, 60'000);
        askToStop(process);
        const Exited done = waitForExit(process);
        QCOMPARE(done.out, "outcome\nresponse\ncancelled\ncancelled\n");
        QCOMPARE(DWORD(done.code), STATUS_CONTROL_C_EXIT);
    }

    void bytesPassThroughTheStreamsUnchanged()
    {
        QProcess process;
        process.start(BATCHFETCH_CLI, {"--dry-run", "--columns", "index"});
        // In text mode, the C library would stop at the byte 1A of the Cyrillic letter, and double each
        // carriage return.
        process.write(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
            QString("http://a.test/К\nhttp://b.test/\n")));
        process.closeWriteChannel();
        QVERIFY(process.waitForFinished(120'000));
        QCOMPARE(process.readAllStandardOutput(), "index\r\n1\r\n2\r\n");
    }

    void wildcardsAreExpandedOnlyInFileNames()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("[old]"));
        writeFile(folder.filePath("[old]/b.txt"), "http://b.test/");
        writeFile(folder.filePath("[old]/a.TXT"), "http://a.test/");
        writeFile(folder.filePath("[old]/c.csv"), "http://c.test/");
        const Exited done =
            runCommand({"--dry-run", "--columns", "url", "--expect-text", "*",
                        QDir::toNativeSeparators(folder.filePath("[o*/*.txt")), "http://d.test/?q=*"});
        QCOMPARE(done.out, "url\nhttp://a.test/\nhttp://b.test/\nhttp://d.test/?q=*\n");
        const Exited none = runCommand({"--dry-run", folder.filePath("*.xlsx")});
        QCOMPARE(none.code, 2);
        VERIFY_CONTAINS(none.err, "*.xlsx: Cannot be read");
        QVERIFY2(!none.err.contains(".."), qPrintable(none.err));
    }
};

BATCHFETCH_TEST(ConsoleTest)
#include "tst_console.moc"
