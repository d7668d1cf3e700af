#include "checks.h"
#include "export/formats.h"
#include "files.h"
#include "lists/list_reader.h"
#include "runs.h"
#include "runs/compare/comparing.h"
#include "stub_server.h"
#include "this_system.h"
#include "workbooks.h"

#include <QBuffer>
#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

/// Makes a run with a row for each of `records`, which are the user's cells.
QByteArray workbookOf(const QStringList &names, const QList<QStringList> &records)
{
    QBuffer book;
    book.open(QIODevice::WriteOnly);
    const auto writer =
        makeWriter(book, {knownColumns(ReportKind::Results), names}, {.format = Format::Xlsx});
    bool written = (*writer)->begin();
    for (const QStringList &cells : records)
        written = written && (*writer)->add({.url = "http://a.test", .cells = cells, .record = RowRecord()});
    return written && (*writer)->finish() ? book.data() : (*writer)->errorMessage().toUtf8();
}

Fallible<UrlList> listInWorkbook(const QByteArray &book)
{
    const auto text = decodeList(book);
    return text ? readList(text->text, {.sheet = text->sheet}) : text.problem();
}

} // namespace

class XlsxExportTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void hasResultsAndASummary()
    {
        StubServer server(2);
        const QTemporaryDir folder;
        const auto list = listOf({server.url(), server.script("/gone", {response(404)}), server.url("/", 1)});
        const RunRows rows = saveRun(folder.filePath("run"), list);
        const QString path = folder.filePath("out.xlsx");
        QCOMPARE(exportRows(rows, {0, 1, 2}, path,
                            {.format = Format::Xlsx, .columns = {"url", "verdict", "status"}})
                     ->rows,
                 3);

        const QByteArray book = readFile(path);
        for (const char *part :
             {R"(state="frozen")", R"(<autoFilter ref="A1:C4"/>)", R"(<c r="C3"><v>404</v>)", "<col "})
            VERIFY_CONTAINS(partOf(book, "xl/worksheets/sheet1.xml"), part);
        QCOMPARE(decodeList(book)->sheets, QStringList({"Results", "Summary"}));
        const QString summary = decodeList(book, {}, "Summary")->text;
        for (const char *part :
             {"\nok\t2\t0.666", "\nTotal\t3\n", "\n1 page is missing\t1\tbroken\tCorrect or remove",
              "\n127.0.0.1: 1 row\t1\tbroken\t1 page is missing."})
            VERIFY_CONTAINS(summary, part);
        QCOMPARE(compareWith(path, *list)->previous[1]->status, 404);
    }

    void textStaysText()
    {
        const QStringList cells{"=1+1", "007", "1.50", "123456789012", "-12.5", "<r><t>x</t></r>"};
        const QByteArray book = workbookOf({"a", "b", "c", "d", "e", "f"}, {cells});
        const QByteArray sheet = partOf(book, "xl/worksheets/sheet1.xml");
        for (const char *part :
             {"<t>=1+1</t>", "<t>007</t>", "<t>1.50</t>", "<t>123456789012</t>", "<v>-12.5</v>"})
            VERIFY_CONTAINS(sheet, part);
        QCOMPARE(listInWorkbook(book)->cells.row(0), cells);
    }

    void aCellIsCutAtExcelsLimit()
    {
        const QString longest(32'767, 'x');
        const auto list = listInWorkbook(workbookOf({"a", "b"}, {{longest + "y", longest.chopped(1) + "😀"}}));
        QCOMPARE(list->cells.row(0), QStringList({longest, longest.chopped(1)}));
    }

    void aLongCellThatLooksLikeMarkupIsText()
    {
        const auto markup = [](qsizetype size, QChar c) {
            return QString("<r>" + QString(size, c) + "</r>");
        };
        const QStringList cells{markup(3993, '\r'), markup(30'000, '&'), markup(40'000, 'x')};
        const auto list = listInWorkbook(workbookOf({"a", "b", "c"}, {cells}));
        QVERIFY(list);
        QCOMPARE(list->cells.row(0), QStringList({cells[0], cells[1], cells[2].left(32'761)}));
    }

    void readsBackWhatWasWritten()
    {
        const QStringList pieces{"\t",          "\"",      "\n", "\r",     " ",   "=",    "'",    ";'",
                                 "-",           "5",       ".",  "E",      "ż",   "😀",    "\x01", QChar(0),
                                 QChar(0xffff), "_x000D_", "_",  "x0041_", "<r>", "</r>", "&amp;"};
        QRandomGenerator random(1);
        QList<QStringList> records(500, QStringList(2));
        for (QStringList &record : records) {
            for (QString &cell : record) {
                for (int length = random.bounded(5); length > 0; --length)
                    cell += pieces[random.bounded(pieces.size())];
            }
        }
        const auto list = listInWorkbook(workbookOf({"'=a", "b"}, records));
        QVERIFY(list);
        QCOMPARE(list->columnNames, QStringList({"'=a", "b"}));
        for (qsizetype row = 0; row < records.size(); ++row) {
            for (const qsizetype column : {0, 1})
                QCOMPARE(list->cells.cell(row, column).toString(), records[row][column]);
        }
    }

    void tooManyColumnsAreRefused()
    {
        QStringList names;
        for (int column = 0; column < maxListColumns; ++column)
            names.append(QString::number(column));
        VERIFY_CONTAINS(workbookOf(names, {}), "so many columns");
    }

    void aFailureLeavesTheOldFileUnchanged()
    {
        NEEDS_FILE_SIZE_LIMIT;
        const QTemporaryDir folder;
        const RunRows rows = saveRun(folder.filePath("run"), listOf(QStringList(100, "htp://typo")));
        QList<int> all(100);
        std::iota(all.begin(), all.end(), 0);
        const QString path = folder.filePath("out.xlsx");
        QVERIFY(exportRows(rows, all, path, {.format = Format::Xlsx}));
        const qint64 sheetSize = partOf(readFile(path), "xl/worksheets/sheet1.xml").size();
        writeFile(path, "old");
        // With the second limit, the rows fit into their temporary file, but the complete sheet does not.
        for (const qint64 limit : {sheetSize / 2, sheetSize - 100}) {
            const FileSizeLimit full(limit);
            const auto exported = exportRows(rows, all, path, {.format = Format::Xlsx});
            QVERIFY(!exported);
            VERIFY_CONTAINS(exported.problem().message, "is full");
            QCOMPARE(readFile(path), "old");
        }
    }

    void aMismatchedExtensionGivesANotice()
    {
        QCOMPARE(noticeOfMisnamedFile("a.PDF", Format::Csv),
                 "a.PDF contains CSV, although its name ends in .pdf.");
        VERIFY_CONTAINS(noticeOfMisnamedFile("a.xlsx", Format::Csv), "contains CSV");
        VERIFY_CONTAINS(noticeOfMisnamedFile("a.xls", Format::Xlsx), "contains an .xlsx workbook");
        for (const char *name : {"a.csv", "a.txt", "a", ""})
            QCOMPARE(noticeOfMisnamedFile(name, Format::Csv), "");
        QCOMPARE(noticeOfMisnamedFile("a.xml", Format::JUnit), "");
    }
};

BATCHFETCH_TEST(XlsxExportTest)
#include "tst_xlsx_export.moc"
