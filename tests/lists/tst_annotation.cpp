#include "checks.h"
#include "files.h"
#include "lists/list_reader.h"
#include "lists/update/list_update.h"
#include "workbooks.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class AnnotationTest : public TestCase {
    Q_OBJECT

    QTemporaryDir m_folder;

    UpdatedFile annotated(const QString &name, const QByteArray &bytes, const QString &encoding = {})
    {
        const ListChanges changes{
            {{"http://x.test/old", "http://x.test/new"}, {"http://x.test/list", "http://x.test/a,b"}},
            LinkResults{{"http://x.test/old", {{Verdict::Redirected}}},
                        {"http://x.test/gone", {{Verdict::Broken, "=Gone, alas"}}},
                        {"http://x.test/twice", {{Verdict::Mismatch, "“é→”"}, {Verdict::Ok}}},
                        {"http://x.test/new", {{Verdict::Ok}}}}};
        return *updateList({{}, {.fileName = name}}, {{writeFile(m_folder.filePath(name), bytes)}, encoding},
                           changes);
    }
    /// Returns a workbook whose sheet has one table.
    static QByteArray withTable(const QByteArray &rows, const QByteArray &table)
    {
        Parts parts = workbookParts({{"Links", rows}});
        parts["xl/_rels/1.xml.rels"] = relations(relation("t", "table", "table.xml"));
        parts["xl/table.xml"] = table;
        return zipOf(parts);
    }

private Q_SLOTS:
    void aTableGetsTwoColumns_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto add = [](const char *name, QByteArray before, QByteArray after) {
            QTest::newRow(name) << before.replace("@", "http://x.test/")
                                << after.replace("@", "http://x.test/");
        };
        add("a title and a short record", "Our links\r\nurl;note\r\n@old;\"a\r\nb\"\r\n\r\n@gone\r\n@new;c",
            "Our links\r\nurl;note;Link check;Link note\r\n@new;\"a\r\nb\";replaced;@old\r\n\r\n"
            "@gone;;broken;'=Gone, alas\r\n@new;c;ok;");
        add("no header", "@gone,1\n@new,2\n", "@gone,1,broken,\"'=Gone, alas\"\n@new,2,ok,\n");
        add("one column", "url\n@old\n", "url,Link check,Link note\n@new,replaced,@old\n");
        add("a comma in one column", "url\n@list\n", "url,Link check,Link note\n\"@a,b\",replaced,@list\n");
        add("two results of a URL", "@twice,1\n@twice,2", "@twice,1,mismatch,“é→”\n@twice,2,ok,");
        add("the user's own words", "url,Link check,Link note\n@new,ask Ann,\n",
            "url,Link check,Link note\n@new,ask Ann,\n");
        add("annotated before", "Link check,Link note,url\nbroken,Gone,@new\n",
            "Link check,Link note,url\nok,,@new\n");
        add("the worst of a cell", "url;n\n@old @gone;1",
            "url;n;Link check;Link note\n@new @gone;1;broken;@old =Gone, alas");
        add("added since the run", "url,n\n@late,1",
            "url,n,Link check,Link note\n@late,1,unchecked,This link was not in the list when it was "
            "checked.");
    }
    void aTableGetsTwoColumns()
    {
        QFETCH(QByteArray, before);
        QTEST(annotated("links.csv", before).bytes, "after");
    }

    void aNoteFitsTheEncoding()
    {
        QCOMPARE(annotated("a.csv", "http://x.test/twice,1", "ISO-8859-1").bytes,
                 "http://x.test/twice,1,mismatch,'\xe9?'");
        QCOMPARE(annotated("a.csv", "http://x.test/twice,1", "windows-1252").bytes,
                 "http://x.test/twice,1,mismatch,\x93\xe9?\x94");
    }

    void aSheetLateInTheFileCanBeChanged()
    {
        const Parts parts = workbookParts({{"Numbers", rowOfTexts("1|2").repeated(2000)},
                                           {"Links", rowOfTexts("url") + rowOfTexts("http://x.test/old")}});
        const UpdatedFile file = annotated("book.xlsx", zipOf(parts, ZIP_CM_STORE));
        VERIFY_CONTAINS(decodeList(file.bytes)->text, "http://x.test/new\treplaced");
        VERIFY_CONTAINS(file.notice, "Only the sheet “Links”");
        QCOMPARE(partOf(file.bytes, "xl/1.xml"), parts["xl/1.xml"]);
    }

    void theNewColumnsAreNeitherMergedNorHidden()
    {
        Parts parts = workbookParts({{"Links", rowOfTexts("url") + rowOfTexts("http://x.test/new")}});
        parts["xl/1.xml"]
            .replace("<sheetData>", "<cols><col min='2' max='99' hidden='1'/></cols><sheetData>")
            .replace("</sheetData>", "</sheetData><mergeCells><mergeCell ref='A2:C2'/></mergeCells>");
        const QString sheet = partOf(annotated("book.xlsx", zipOf(parts)).bytes, "xl/1.xml");
        for (const char *part : {R"(<c r="D2")", R"(hidden="1" min="2" max="3")", R"(<col min="4" max="4")",
                                 R"(hidden="1" min="6" max="99")"})
            VERIFY_CONTAINS(sheet, part);
    }

    void otherListsGetANotice()
    {
        const UpdatedFile file = annotated("notes.md", "See http://x.test/old.");
        QCOMPARE(file.bytes, "See http://x.test/new.");
        VERIFY_CONTAINS(file.notice, "not a table");
    }

    void noCellOfASheetIsOverwritten()
    {
        const QByteArray book = zipOf(workbookParts(
            {{"Links", rowOfTexts("url") +
                           "<row spans='1:4'><c t='inlineStr'><is><t>http://x.test/old</t></is></c>"
                           "<c t='str'><f>T(1)</f><v></v></c><c r='C2' s='7'/><c r='F2' s='7'/></row>"
                           "<row><c t='str'><f>A2</f><v>http://x.test/old</v></c></row>"}}));
        const QByteArray once = annotated("book.xlsx", book).bytes;
        QCOMPARE(decodeList(once)->text,
                 "url\t\tLink check\tLink note\nhttp://x.test/new\t\treplaced\thttp://x.test/old\n"
                 "http://x.test/old\t\tredirected\n");
        const QString sheet = partOf(once, "xl/1.xml");
        VERIFY_CONTAINS(sheet, "<f>T(1)</f>");
        QCOMPARE(sheet.count("r=\"C2\""), 1);
        QVERIFY(sheet.indexOf("\"D2\"") < sheet.indexOf("\"F2\"") && !sheet.contains("spans"));
        QCOMPARE(decodeList(annotated("again.xlsx", once).bytes)->text.section('\n', 0, 1),
                 "url\t\tLink check\tLink note\nhttp://x.test/new\t\tok");
    }

    void aChangedWorkbookAsksToBeRecalculated_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("last") << QByteArray("<definedNames/>")
                              << "<definedNames/><calcPr fullCalcOnLoad=\"1\"";
        QTest::newRow("in order") << QByteArray("<pivotCaches/>") << "\"1\"></calcPr><pivotCaches/>";
        QTest::newRow("present") << QByteArray("<calcPr calcId='7'/>")
                                 << R"(<calcPr calcId="7" fullCalcOnLoad="1"/>)";
    }
    void aChangedWorkbookAsksToBeRecalculated()
    {
        QFETCH(QByteArray, before);
        QFETCH(QString, after);
        Parts parts = workbookParts({{"Links", rowOfTexts("url") + rowOfTexts("http://x.test/old")}});
        parts["xl/workbook.xml"].replace("</sheets>", "</sheets>" + before);
        parts["_rels/.rels"].replace("</Rel", relation("p", "extended-properties", "app.xml") + "</Rel");
        parts["app.xml"] = "<Properties><Application>Microsoft Excel</Application></Properties>";
        const QByteArray book = annotated("book.xlsx", zipOf(parts)).bytes;
        VERIFY_CONTAINS(partOf(book, "app.xml"), "<Application>BatchFetch</");
        const QString written = partOf(book, "xl/workbook.xml");
        VERIFY_CONTAINS(written, after);
        QCOMPARE(written.count("<calcPr"), 1);
    }

    void anExcelTableTakesTheColumnsIn()
    {
        const QByteArray book = withTable(
            rowOfTexts("url|n") + rowOfTexts("http://x.test/old|1") + rowOfTexts("Total|1"),
            "<table ref='A1:B3' totalsRowCount='1'><autoFilter ref='A1:B2'/><tableColumns count='2'>"
            "<tableColumn id='1' name='url'/><tableColumn id='5' name='n'/></tableColumns></table>");
        const QByteArray changed = annotated("book.xlsx", book).bytes;
        const QString table = partOf(changed, "xl/table.xml");
        for (const char *part :
             {"ref=\"A1:D3\"", "ref=\"A1:D2\"", "count=\"4\"", R"(id="7" name="Link note")"})
            VERIFY_CONTAINS(table, part);
        QVERIFY(decodeList(changed)->text.endsWith("\nTotal\t1\n"));
    }

    void theHeaderOfAnExcelTableKeepsItsName()
    {
        const QByteArray table = "<table ref='A1:A2'><tableColumns><tableColumn id='1' "
                                 "name='http://x.test/old'/></tableColumns></table>";
        const UpdatedFile file =
            annotated("book.xlsx", withTable(rowOfTexts("http://x.test/old").repeated(2), table));
        QCOMPARE(decodeList(file.bytes)->text,
                 "http://x.test/old\tredirected\nhttp://x.test/new\treplaced\thttp://x.test/old\n");
        QCOMPARE(partOf(file.bytes, "xl/table.xml"), table);
        VERIFY_CONTAINS(file.notice, "1 URL could not be replaced");
    }
};

BATCHFETCH_TEST(AnnotationTest)
#include "tst_annotation.moc"
