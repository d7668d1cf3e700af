#include "../command.h"
#include "checks.h"
#include "files.h"
#include "runs/store/run_file.h"
#include "stub_server.h"
#include "system/files.h"
#include "this_system.h"

#include <QTemporaryDir>
#include <qt_windows.h>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

/// Opens a file as Excel does, so that others can only read it.
auto holdOpen(const QString &path)
{
    return std::unique_ptr<void, decltype(&CloseHandle)>(
        CreateFileW(qUtf16Printable(path), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, nullptr,
                    OPEN_EXISTING, 0, nullptr),
        CloseHandle);
}

} // namespace

class WindowsFilesTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void resultsForAFileThatIsHeldOpenGoBesideIt()
    {
        const StubServer server;
        const QTemporaryDir folder;
        const QString list = writeFile(folder.filePath("list.txt"), server.url().toUtf8());
        const QString out = writeFile(folder.filePath("my.results.csv"), "yesterday");
        writeFile(folder.filePath("my.results (2).csv"), "taken");
        const std::array held{holdOpen(list), holdOpen(out)};
        const Exited done =
            runCommand({list, "-o", out, "--columns", "status", "--update-list", folder.filePath("new.txt")});
        QCOMPARE(done.code, 2);
        VERIFY_CONTAINS(done.err,
                        "such as Excel, has it open, so the new file is called “my.results (3).csv”.");
        QCOMPARE(readFile(out), "yesterday");
        QCOMPARE(readFile(folder.filePath("my.results (3).csv")), "status\r\n200\r\n");
        QCOMPARE(filesIn(folder.path()), QStringList({"list.txt", "my.results (2).csv", "my.results (3).csv",
                                                      "my.results.csv", "new.txt"}));
    }

    void aReplacedFileKeepsItsPermissions()
    {
        const QTemporaryDir folder;
        const QString out = writeFile(folder.filePath("out.csv"), "yesterday");
        for (const bool wasPrivate : {false, true}) {
            if (wasPrivate)
                makePrivate(out);
            QCOMPARE(runCommand({"-o", out, "http://a.test/", "--dry-run"}).code, 0);
            QCOMPARE(isPrivate(out), wasPrivate);
        }
    }

    void anInputIsNotOverwrittenUnderAnotherSpelling()
    {
        const QTemporaryDir folder;
        const QString list = writeFile(folder.filePath("list.csv"), "htp://a");
        VERIFY_CONTAINS(runCommand({list, "-o", QDir::toNativeSeparators(list.toUpper())}).err,
                        "is also an input");
        const QString runs = folder.filePath("runs.csv");
        VERIFY_CONTAINS(runCommand({list, "--save", runs, "-o", runs.toUpper()}).err,
                        "overwrite the run file");

        QProcess redirected;
        redirected.setStandardInputFile(list);
        redirected.start(BATCHFETCH_CLI, {"-o", list});
        VERIFY_CONTAINS(waitForExit(redirected).err, "is also an input");
        redirected.setStandardOutputFile(runs);
        redirected.start(BATCHFETCH_CLI, {"--save", runs});
        VERIFY_CONTAINS(waitForExit(redirected).err, "overwrite the run file");
        QCOMPARE(readFile(list), "htp://a");
    }

    void aNameWithAColonIsRefused()
    {
        const QTemporaryDir folder;
        for (const char *flag : {"-o", "--save", "--update-list"})
            VERIFY_CONTAINS(runCommand({flag, folder.path() + "/links 12:30.csv"}, "htp://a").err,
                            "name cannot contain");
        QCOMPARE(filesIn(folder.path()), QStringList());
    }

    void theNullDeviceTakesOutput()
    {
        const Exited done = runCommand({"-o", "NUL", "--dry-run", "http://a.test/"});
        QVERIFY2(done.code == 0, qPrintable(done.err));
    }

    void aRunFileThatCannotBeRemovedKeepsItsLog()
    {
        const QTemporaryDir folder;
        const QString runs = writeFile(folder.filePath("runs"), "rows");
        writeFile(runs + "-wal", "more rows");
        auto held = holdOpen(runs);
        RunFile::remove(runs);
        QCOMPARE(filesIn(folder.path()), QStringList({"runs", "runs-wal"}));
        held.reset();
        RunFile::remove(runs);
        QCOMPARE(filesIn(folder.path()), QStringList());
    }

    void onlyADriveIsCertainlyOnThisComputer()
    {
        QVERIFY(!mayNameAnotherComputer("C:/pictures/1.png"));
        for (const char *path : {"//host/share/1.png", R"(\\?\UNC\host\a)", R"(\??\UNC\host\a)", "/\\host/a"})
            QVERIFY2(mayNameAnotherComputer(path), path);
    }
};

BATCHFETCH_TEST(WindowsFilesTest)
#include "tst_windows_files.moc"
