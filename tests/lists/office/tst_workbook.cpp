#include "checks.h"
#include "exercise_workbook.h"

#include <QRandomGenerator>
#include <QStringEncoder>
#include <QtEndian>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

/// "ROW URL|cell|cell" for each row, or the problem.
QStringList readBook(const QByteArray &bytes, const QString &sheet = {}, ListOptions options = {})
{
    const auto text = decodeList(bytes, {}, sheet);
    options.sheet = text ? text->sheet : QString();
    const auto list = text ? readList(text->text, options) : text.problem();
    if (!list)
        return {list.problem().message};
    QStringList rows;
    for (qsizetype i = 0; i < list->rows.size(); ++i) {
        const ListRow &row = list->rows[i];
        rows.append((QStringList{QString::number(row.line) + ' ' + row.url} + list->cells.row(i)).join('|'));
    }
    return rows;
}

QByteArray bookOfOneRow(const QByteArray &cell, const QByteArray &format = "0", bool from1904 = false)
{
    Parts parts = workbookParts({{"One", rowOfTexts("http://a").replace("</row>", cell + "</row>")}});
    const bool isBuiltIn = format.startsWith("id ");
    parts["xl/styles.xml"] =
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + format +
        "'/></numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='" +
        (isBuiltIn ? format.sliced(3) : "164") + "'><alignment/></xf></cellXfs></styleSheet>";
    parts["xl/strings.xml"] =
        "<sst><si><t/></si><si><r><rPr><b/></rPr><t>ri</t></r><r><t>ch</t></r><rPh><t>x</t></rPh></si></sst>";
    if (from1904)
        parts["xl/workbook.xml"].replace("<sheets>", "<workbookPr date1904='true'/><sheets>");
    return zipOf(parts);
}

} // namespace

class WorkbookTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void cellsComeBackAsText_data()
    {
        QTest::addColumn<QByteArray>("book");
        QTest::addColumn<QString>("text");
        const auto cell = [](const char *xml, const char *text) {
            QTest::newRow(xml) << bookOfOneRow(xml) << text;
        };
        cell("<c t='s'><v>1</v></c>", "rich");
        cell("<c t='inlineStr'><is><t> \"a\"_x000D_\n\tb_x005F_x000D__xZZZZ_</t></is></c>",
             " \"a\"\r\n\tb_x000D__xZZZZ_");
        cell("<c t='str'><f>A1&amp;1</f><v>007</v></c>", "007");
        cell("<c t='b'><v>0</v></c>", "FALSE");
        cell("<c t='e'><v>#N/A</v></c>", "#N/A");
        cell("<c t='d'><v>2025-03-01T09:30:00.000Z</v></c>", "2025-03-01 09:30:00");
        cell("<c r='D1'><v>1</v></c>", "||1");
        const auto number = [](const char *format, const QByteArray &value, const char *text,
                               bool from1904 = false) {
            QTest::addRow("%s as %s", value.constData(), format)
                << bookOfOneRow("<c s='1'><v>" + value + "</v></c>", format, from1904) << text;
        };
        number("General", "0.30000000000000004", "0.3");
        number("0.00E+00", "1.2345678901234568E+17", "123456789012346000");
        number("0%", "1E-5", "0.00001");
        number("0", "1e30", "1E+30");
        number("id 14", "45717", "2025-03-01");
        number("id 14", "44255", "2025-03-01", true);
        number("id 22", "45717.395833333336", "2025-03-01 09:30:00");
        number("id 22", "45716.9999999", "2025-03-01");
        number("id 14", "59", "1900-02-28");
        number("id 14", "-1", "-1");
        number("id 20", "0.5", "12:00:00");
        number("[h]:mm", "1.5", "36:00:00");
        number(R"([$-F800]dddd\,\ mmmm\ dd\,\ yyyy;@)", "45717", "2025-03-01");
        number("MMM", "45717", "2025-03-01");
        for (const char *format :
             {"0 \"days\"", "[Red]General", R"(0.0\ \m\s)", "[$USD-409] #,##0_d", "0 days", "@"})
            number(format, "45717", "45717");
    }
    void cellsComeBackAsText()
    {
        QFETCH(QByteArray, book);
        QFETCH(QString, text);
        QCOMPARE(readBook(book), QStringList{"1 http://a|" + text});
    }

    void hyperlinksCountOnlyInTheUrlColumn()
    {
        Parts parts = workbookParts(
            {{"One", rowOfTexts("Page|Link") + rowOfTexts("Home|Report.pdf") +
                         rowOfTexts("Two\nlines|https://x.test/shown") +
                         "<row r='6' hidden='1'><c r='B6'><f t='shared' "
                         "si='0'>HYPERLINK(\"https://x.test/f\",A6)</f></c></row>"
                         "<row><c r='B7' t='str'><f t='shared' si='0'/><v>Same</v></c></row>"
                         "<row><c r='B8' "
                         "t='str'><f>HYPERLINK(\"https://x.test/\"&amp;A8)</f><v>Part</v></c></row>"}});
        parts["xl/1.xml"].replace("</worksheet>",
                                  "<hyperlinks><hyperlink ref='A2:B3' r:id='h' location='p'/>"
                                  "<hyperlink ref='B10' r:id='h'/><hyperlink ref='B8' location='One!A1'/>"
                                  "</hyperlinks></worksheet>");
        parts["xl/_rels/1.xml.rels"] = relations(relation("h", "hyperlink", "https://x.test/a//b"));
        QCOMPARE(readBook(zipOf(parts)),
                 QStringList({"2 https://x.test/a//b#p|Home", "3 https://x.test/shown|Two\nlines",
                              "6 https://x.test/f|", "7 https://x.test/f|", "8 Part|",
                              "10 https://x.test/a//b|"}));
        const auto list = readList(decodeList(zipOf(parts))->text, {.sheet = "One"});
        QCOMPARE(list->rows[1].note, "The cell's hyperlink, to https://x.test/a//b#p, was not fetched.");
        QCOMPARE(list->notices.last(), "Not fetched: 2 URLs in the column “Page”.");
    }

    void theFirstVisibleSheetWithUrlsIsRead()
    {
        const QByteArray book =
            zipOf(workbookParts({{"Read me", rowOfTexts("notes.txt")},
                                 {".old", rowOfTexts("http://old")},
                                 {"Links", rowOfTexts("http://new") + "<row><c><f>A1</f></c></row>"},
                                 {"2", rowOfTexts("http://two")}}));
        QCOMPARE(readBook(book), QStringList{"1 http://new"});
        QCOMPARE(decodeList(book)->notices.first(),
                 "Only the sheet “Links” is read. Other sheets: “Read me”, “.old” (hidden), “2”.");
        VERIFY_CONTAINS(decodeList(book)->notices.last(), "1 formula has no stored value");
        QCOMPARE(readBook(book, ".OLD"), QStringList{"1 http://old"});
        QCOMPARE(readBook(book, "2"), QStringList{"1 http://two"});
        QCOMPARE(readBook(book, "3"), QStringList{"1 http://new"});
        VERIFY_CONTAINS(readBook(book, "5").first(), "the sheets are: “Read me”, ");
    }

    void partsAreFoundByTheirRelations()
    {
        const Parts parts{
            {"_rels/.rels", relations(relation("w", "officeDocument", "/Book/Main.xml"))},
            {"book\\main.xml", "<x:workbook><x:sheets><x:sheet name='c' d:id='c'/><x:sheet name='s' "
                               "d:id='s'/></x:sheets></x:workbook>"},
            {"book/_rels/main.xml.rels",
             relations(relation("c", "chartsheet", "c.xml") + relation("s", "worksheet", "../my%20sheet"))},
            {"my sheet", "<x:worksheet><x:sheetData><x:row><x:c "
                         "t='str'><x:v>http://a</x:v></x:c></x:row></x:sheetData></x:worksheet>"}};
        QCOMPARE(readBook(zipOf(parts)), QStringList{"1 http://a"});
    }

    void unreadableFilesGetAdvice_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const QByteArray &bytes, const char *message) {
            QTest::newRow(name) << bytes << message;
        };
        const QByteArray compound = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";
        row("xls", compound, "such as .xls");
        row("locked", compound + QByteArray(QStringEncoder(QStringEncoder::Utf16LE)(u"EncryptedPackage")),
            "with a password");
        row("ods", zipOf({{"mimetype", "x"}, {"content.xml", "x"}}), "such as .ods. Save it as .xlsx");
        row("zip", zipOf({{"list.txt", "a.test"}}), "unpack the list");
        row("cut short", bookOfOneRow({}).chopped(30), "damaged or cut short");
        row("a missing string", bookOfOneRow("<c t='s'><v>2</v></c>"), "damaged");
        row("off the sheet", bookOfOneRow("<c r='ZZZZZZZZ99999999999'><v>2</v></c>"), "damaged");
        row("nested", bookOfOneRow(QByteArray("<a>").repeated(300)), "nested more than");

        Parts parts = workbookParts({{"One", rowOfTexts("http://a")}});
        const QByteArray stored = zipOf(parts, ZIP_CM_STORE);
        row("a changed byte", QByteArray(stored).replace("http://a", "http://b"), "damaged");
        const auto statingSize = [&](quint32 size) {
            QByteArray bytes = zipOf(parts);
            qToLittleEndian(size, bytes.data() + bytes.lastIndexOf("xl/1.xml") - 22);
            return bytes;
        };
        row("too large", statingSize(600'000'000), "512 MiB");
        row("larger than it says", statingSize(10), "damaged");
        parts["xl/1.xml"].prepend("<!DOCTYPE a [<!ENTITY e 'x'>]>");
        row("entities", zipOf(parts), "declares entities");
        parts = workbookParts({{"One", QByteArray("<row><c t='s'><v>0</v></c></row>").repeated(20'000)}});
        parts["xl/strings.xml"] = "<sst><si><t>http://" + QByteArray(30'000, 'x') + "</t></si></sst>";
        row("one string in many cells", zipOf(parts), "512 MiB");
    }
    void unreadableFilesGetAdvice()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(readBook(bytes).value(0), message);
    }

    void randomInputIsHandled()
    {
        const QByteArrayList pieces{"~",
                                    "<c t='s'><v>0</v></c>",
                                    "<c r='C2'/>",
                                    "<c s='1'><v>1e308</v></c>",
                                    "<c><v>-0</v></c>",
                                    "</row><row r='0'>",
                                    "</row><row r='7'>",
                                    "<hyperlink ref='C:A' r:id='h'/>",
                                    "<hyperlink ref='' r:id='h'/>",
                                    "<c><f t='shared'/></c>",
                                    "<sheet r:id='1'/>",
                                    "[h]",
                                    "<c>"};
        QRandomGenerator random(1);
        for (int round = 0; round < 500; ++round) {
            QByteArray bytes;
            for (int length = random.bounded(12); length > 0; --length)
                bytes += pieces[random.bounded(pieces.size())];
            QVERIFY2(exerciseWorkbookReader(bytes) && exerciseDocumentReaders(bytes), bytes.constData());
        }
    }
};

BATCHFETCH_TEST(WorkbookTest)
#include "tst_workbook.moc"
