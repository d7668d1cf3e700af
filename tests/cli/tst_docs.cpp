#include "checks.h"
#include "files.h"
#include "report/columns.h"

#include <QProcess>
#include <QRegularExpression>

using namespace batchfetch;

namespace {

QString source(const QString &path)
{
    return QString::fromUtf8(test::readFile(BATCHFETCH_SOURCE_DIR "/" + path));
}

/// The long flags in `text` that come right after `before`, sorted.
QStringList flagsIn(const QString &text, const QString &before)
{
    QStringList flags;
    const QRegularExpression flag(before + "(--[a-z][a-z-]*)", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch &match : flag.globalMatch(text))
        flags.append(match.captured(1));
    flags.sort();
    flags.removeDuplicates();
    return flags;
}

} // namespace

class DocsTest : public QObject {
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
        QCOMPARE(flagsIn(source("resources/batchfetch-cli.1").replace("\\-", "-"), "^\\.TP\n.*?"), real);
        QCOMPARE(flagsIn(source("resources/batchfetch-cli.bash"), " "), real);
        QCOMPARE(flagsIn(source("docs/command.md"), "^\\| (?:`-.`, )?`"), real);
    }

    void everyColumnAndOutcomeIsInTheManual()
    {
        const QString page = source("docs/results.md");
        QStringList names;
        for (const Column &column : resultColumns())
            names.append(column.name);
        for (int i = 0; i <= int(Outcome::Incomplete); ++i)
            names.append(outcomeName(Outcome(i)));
        for (int i = 0; i <= int(Verdict::Broken); ++i)
            names.append(verdictName(Verdict(i)));
        for (const QString &name : std::as_const(names))
            QVERIFY2(page.contains("\n| `" + name + "` |"), qPrintable(name));
    }

    void theLibraryPageShowsTheCodeThatIsTested()
    {
        for (const QString program : {"consumer.cpp", "shared_pool.cpp"})
            QVERIFY2(
                source("docs/library.md").contains("```cpp\n" + source("tests/consumer/" + program) + "```"),
                qPrintable(program));
    }
};

QTEST_GUILESS_MAIN(DocsTest)
#include "tst_docs.moc"
