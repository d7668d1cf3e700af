#include "checks.h"
#include "export/columns.h"
#include "files.h"
#include "lists/formats/own_export.h"
#include "sql.h"
#include "this_system.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace batchfetch;

namespace {

QString projectFile(const QString &path)
{
    return QString::fromUtf8(test::readFile(BATCHFETCH_SOURCE_DIR "/" + path));
}

/// Returns the long flags in `text` that come right after `before`, sorted.
QStringList flagsIn(const QString &text, const QString &before)
{
    QStringList flags;
    const QRegularExpression flag(before + "(--[a-z][a-z0-9-]*)", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch &match : flag.globalMatch(text))
        flags.append(match.captured(1));
    flags.sort();
    flags.removeDuplicates();
    return flags;
}

/// Returns what bash offers for `word` when it follows `previous`, sorted.
QStringList completionsOf(const QString &previous, const QString &word)
{
    const QString script =
        R"(. "$0"; COMP_WORDS=("$@"); COMP_CWORD=1; _batchfetch_cli; echo "${COMPREPLY[@]}")";
    QProcess bash;
    const QString completion = BATCHFETCH_BINARY_DIR "/batchfetch-cli.bash";
    bash.start("bash", {"-c", script, completion, previous, word});
    bash.waitForFinished();
    QStringList words = QString::fromUtf8(bash.readAll()).trimmed().split(' ', Qt::SkipEmptyParts);
    words.sort();
    return words;
}

} // namespace

class DocsTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
    void everyListOfFlagsAgrees()
    {
        QProcess process;
        process.start(BATCHFETCH_CLI, {"--help"});
        QVERIFY(process.waitForFinished());
        const QString help = QString::fromUtf8(process.readAll());
        const QStringList real = flagsIn(help, "^  (?:-., )?");
        QVERIFY(real.contains("--concurrency") && real.contains("--version"));
        QCOMPARE(flagsIn(help, {}), real);
        QCOMPARE(flagsIn(projectFile("docs/command.md"), "^\\| (?:`-.`, )?`"), real);
        VERIFY_CONTAINS(help.section('\n', 0, 23), "\n  --quick ");
        if (test::isWindows)
            return;
        QString manPage = QString::fromUtf8(test::readFile(BATCHFETCH_BINARY_DIR "/batchfetch-cli.1"));
        QCOMPARE(flagsIn(manPage.replace("\\-", "-"), "^\\.TP\n.*?"), real);
        QVERIFY(!manPage.contains(QRegularExpression("@[A-Z_]+@")));
        QCOMPARE(completionsOf("x", "--"), real);
    }

    void bashCompletesValuesAndFallsBackToFileNames()
    {
        SKIP_ON_WINDOWS("The completion is not made for Windows.");
        QCOMPARE(completionsOf("--format", "j"), QStringList({"jsonl", "junit"}));
        QCOMPARE(completionsOf("--redo", "bro"), QStringList{"broken"});
        QCOMPARE(completionsOf("--fail-on", "bro"), QStringList({"broke", "broken"}));
        QCOMPARE(completionsOf("--output", "res"), QStringList());
    }

    void everyColumnAndOutcomeIsInTheManual()
    {
        const QString page = projectFile("docs/results.md");
        QStringList names;
        for (const Column &column : knownColumns(ReportKind::Results))
            names.append(column.name);
        QVERIFY(std::ranges::all_of(names, isNameOfResultColumn));
        for (int i = 0; i <= int(Outcome::Incomplete); ++i)
            names.append(outcomeName(Outcome(i)));
        for (int i = 0; i <= int(Verdict::Skipped); ++i)
            names.append(verdictName(Verdict(i)));
        for (const QString &name : std::as_const(names))
            QVERIFY2(page.contains("\n| `" + name + "` |"), qPrintable(name));
    }

    void theQueriesInTheManualGiveRows()
    {
        const QTemporaryDir folder;
        const QString file = test::writeFile(
            folder.filePath("runs"), test::readFile(BATCHFETCH_SOURCE_DIR "/tests/runs/format_1.batchfetch"));
        test::runSql(file, "UPDATE records SET verdict = 'broken' WHERE run = 3 AND \"index\" = 1");
        const QString page = projectFile("docs/runs.md");
        QStringList firstRows;
        for (const QString &query : page.section("```sql\n", 1).section("```", 0, 0).split("\n\n"))
            firstRows.append(test::runSql(file, query.trimmed(), 3).value(0).section('Z', -1));
        QCOMPARE(firstRows, QStringList({"/old,200,200", "/old,1,2", ",,2"}));
        VERIFY_CONTAINS(page, "`application_id` " + test::runSql(file, "PRAGMA application_id").first());
    }

    void theLibraryPageShowsTheCodeThatIsTested()
    {
        for (const QString program : {"consumer.cpp", "shared_pool.cpp", "run_list.cpp"})
            QVERIFY2(projectFile("docs/library.md")
                         .contains("```cpp\n" + projectFile("tests/consumer/" + program) + "```"),
                     qPrintable(program));
    }
};

BATCHFETCH_TEST(DocsTest)
#include "tst_docs.moc"
