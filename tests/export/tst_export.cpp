#include "checks.h"
#include "export/columns.h"
#include "export/formats.h"
#include "files.h"
#include "runs.h"
#include "this_system.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

QString chosenNames(const QStringList &inputNames, const QStringList &chosen,
                    const QList<Column> &known = knownColumns(ReportKind::Results), bool compared = false)
{
    const auto columns = chooseColumns(known, inputNames, ColumnSet::Flat, chosen, compared);
    if (!columns)
        return columns.problem().message;
    QStringList names;
    for (const Column &column : *columns)
        names.append(column.name);
    return names.join(',');
}

} // namespace

class ExportTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void takenNamesGetAPrefix()
    {
        VERIFY_CONTAINS(chosenNames({"status", "Status", "x", "x", "url", "input_url"}, {}),
                        ",message,input_status,Status,x,input_x,input_input_url,input_url");
    }

    void columnsCanBeChosen()
    {
        QCOMPARE(chosenNames({"Owner"}, {"owner", " status", "headers"}), "Owner,status,headers");
        VERIFY_CONTAINS(chosenNames({}, {"nope"}), "choose from: index, url");
    }

    void aUsersColumnDoesNotHideTheHeaders()
    {
        const QStringList theirs{"headers", "x"};
        VERIFY_CONTAINS(chosenNames(theirs, {}), ",message,headers,x");
        QCOMPARE(chosenNames(theirs, {"columns"}), "headers,x");
        QCOMPARE(chosenNames(theirs, {"columns", "headers"}), "input_headers,x,headers");

        Row row{.index = 0, .url = {}, .cells = {"mine", "too"}, .record = RowRecord()};
        row.record->facts.headers = {{"server", "real"}};
        const auto columns = chooseColumns(knownColumns(ReportKind::Results), theirs, ColumnSet::Flat,
                                           {"headers", "input_headers", "x"});
        QStringList cells;
        for (const Column &column : *columns)
            cells.append(toText(column.value(row)));
        QCOMPARE(cells, QStringList({"server: real", "mine", "too"}));
    }

    void anyHeaderIsAColumn()
    {
        Row row{.index = 0, .url = {}, .cells = {"mine"}, .record = RowRecord()};
        row.record->facts.headers = {
            {"etag", "e\x1b"}, {"set-cookie", "a=1"}, {"set-cookie", "b=2"}, {"via", "v"}};
        const QStringList chosen{"header:ETag", "header:Set-Cookie", "header:age", "header:via",
                                 "result_header:via"};
        const auto columns =
            chooseColumns(knownColumns(ReportKind::Results), {"header:via"}, ColumnSet::Flat, chosen);
        QStringList cells;
        for (const Column &column : *columns)
            cells.append(column.name + '=' + toText(column.value(row)));
        QCOMPARE(cells, QStringList({"header:ETag=" + printable(u"e\x1b"), "header:Set-Cookie=a=1, b=2",
                                     "header:age=", "header:via=mine", "result_header:via=v"}));
        VERIFY_CONTAINS(chosenNames({"x"}, {"+header:Age", "+header:Via"}),
                        ",message,header:Age,header:Via,x");
        VERIFY_CONTAINS(chosenNames({}, {"header:"}), "header:NAME");
        VERIFY_CONTAINS(chosenNames({}, {"header:age"}, knownColumns(ReportKind::DryRun)), "no column");
    }

    void anOptionalColumnDoesNotChangeTheDefaultOutput()
    {
        QList<Column> known = knownColumns(ReportKind::Results);
        known.append({.name = "colour", .heading = {}, .value = {}, .shown = Column::Shown::OnRequest});
        QCOMPARE(chosenNames({"colour"}, {}, known), chosenNames({"colour"}, {}));
        QCOMPARE(chosenNames({}, {"colour"}, known), "colour");
        const auto both = chooseColumns(known, {"colour"}, ColumnSet::Flat, {"colour", "result_colour"});
        QCOMPARE(both->at(0).id, ColumnId::Input);
        QCOMPARE(both->at(1).id, ColumnId::Other);
    }

    void aPlusAddsToTheDefaultColumns()
    {
        VERIFY_CONTAINS(chosenNames({"Owner"}, {"+failing_since", " +CHANGE", "+status", "+Owner"}),
                        ",attempts,message,failing_since,change,Owner");
        VERIFY_CONTAINS(chosenNames({"fetched_at"}, {"+fetched_at"}),
                        ",message,result_fetched_at,fetched_at");
        VERIFY_CONTAINS(chosenNames({"headers"}, {"+headers"}), ",message,headers,input_headers");
        QCOMPARE(chosenNames({"+1"}, {"+1"}), "+1");
        VERIFY_CONTAINS(chosenNames({}, {"url", "+change"}), "before every column");
        VERIFY_CONTAINS(chosenNames({}, {"+nope"}), "no column “nope”");
    }

    void aComparisonRenamesOnlyCollidingColumns()
    {
        const auto compared = [](const QStringList &chosen) {
            return chosenNames({"change", "fetched_at"}, chosen, knownColumns(ReportKind::Results), true);
        };
        VERIFY_CONTAINS(compared({}), ",message,change,previous_verdict,previous_status,previous_final_url,"
                                      "input_change,fetched_at");
        QCOMPARE(compared({"+change"}), compared({}));
        QCOMPARE(compared({"+result_change"}), compared({}));
        QCOMPARE(compared({"change", "input_change", "result_change", "result_failing_since"}),
                 "change,input_change,result_change,result_failing_since");
    }

    void copiedCellsAreGuarded()
    {
        const RunRows rows(listOf({"url\tprice", "a.test\t10", "b.test\t9", "d.test\t=1"}));
        const auto columns =
            chooseColumns(knownColumns(ReportKind::Results), {"price"}, ColumnSet::Flat, {"url", "price"});
        QCOMPARE(*tabSeparated(rows, {2, 0}, *columns), "d.test\t'=1\na.test\t10");
    }

    void aFailedExportSaysWhy()
    {
        NEEDS_FILE_SIZE_LIMIT;
        const FetchPool pool(1);
        const auto run = startRun(listOf({"htp://a", "htp://b"}), pool);
        QVERIFY(waitForResults(*run));
        const QTemporaryDir folder;
        const QString old = writeFile(folder.filePath("old.csv"), "old");
        const auto exported = [&] {
            const FileSizeLimit limit(200);
            return exportRows(run->rows(), {0, 1}, old, {});
        }();
        QVERIFY(!exported);
        QCOMPARE(exported.problem().message,
                 "Could not export to " + old + ": " + qt_error_string(EFBIG) + ". Nothing was overwritten.");
        QCOMPARE(readFile(old), "old");
        QCOMPARE(filesIn(folder.path()), QStringList{"old.csv"});

        QCOMPARE(exportRows(run->rows(), {0, 1}, old, {})->rows, 2);
        QCOMPARE(readFile(old).count("invalid-url"), 2);
    }

    void aPartialWriteDoesNotReplaceAFile()
    {
        NEEDS_FILE_SIZE_LIMIT;
        const QTemporaryDir folder;
        const QString old = writeFile(folder.filePath("state.json"), "old");
        const auto problem = [&] {
            const FileSizeLimit limit(200);
            return replaceFile(old, QByteArray(100'000, 'x'), QFile::ReadOwner | QFile::WriteOwner);
        }();
        QCOMPARE(problem.value_or(Problem()).message, qt_error_string(EFBIG));
        QCOMPARE(readFile(old), "old");
    }
};

BATCHFETCH_TEST(ExportTest)
#include "tst_export.moc"
