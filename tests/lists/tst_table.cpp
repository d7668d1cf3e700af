#include "checks.h"
#include "export/formats.h"
#include "lists/list_reader.h"

#include <QBuffer>
#include <QRandomGenerator>

using namespace batchfetch;

namespace {

/// "@" stands for an origin.
Fallible<UrlList> readTyped(QString text, const ListOptions &options = {.fileName = "list.csv"})
{
    return readList(text.replace("@", "https://x.test"), options);
}

/// "names / url|cell|cell / url|cell|cell"
QString shown(const Fallible<UrlList> &list)
{
    if (!list)
        return list.problem().message;
    QStringList lines{list->columnNames.join('|')};
    for (qsizetype row = 0; row < list->rows.size(); ++row) {
        QStringList cells{list->rows[row].url};
        for (qsizetype column = 0; column < list->columnNames.size(); ++column)
            cells.append(list->cells.cell(row, column).toString());
        lines.append(cells.join('|'));
    }
    return lines.join(" / ").replace("https://x.test", "@");
}

} // namespace

class TableTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
    void isRead_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const char *text,
                            const char *expected = "name / @/a|A / @/b|B") {
            QTest::newRow(name) << text << expected;
        };
        row("comma", "name,url\r\nA,@/a\r\nB,@/b\r\n");
        row("tab and CR", "name\tURL\rA\t@/a\rB\t@/b");
        row("sep line", "sep=;\nname;url\nA;@/a\n;\nB;@/b");
        row("titles", "All pages\nby Zoë\nof May\nin 2026\n\nname,Link\nA,@/a\n\nB,@/b");
        row("titles with commas", "Pages, all\nMay, 2026\nname;Link\nA;@/a\nB;@/b");
        row("a URL in the title", "@,crawled\nname,url\nA,@/a\nB,@/b");
        row("a cell url below rows", "@/a,A\nurl,name\n@/b,B", "column_2 / @/a|A / url|name / @/b|B");
        row("a site's name in the title", "www.x.test in May\nurl,name\n@/a,A\n@/b,B");
        row("cells of HTML", "<p>A</p>,@/a,<br>", "column_1|column_3 / @/a|<p>A</p>|<br>");
        row("a header twice", "url,x\n@/a,A\nurl,x\n@/b,B", "x / @/a|A / url|x / @/b|B");
        row("a mistyped first URL", "htps://x.test,A\n@/b,B", "column_2 / htps://x.test|A / @/b|B");
        row("a mistyped URL in a full row", "n,link,\nA,http:/x.test,!\nB,,\nC,@/c,",
            "n|column_3 / http:/x.test|A|! / |B| / @/c|C|");
        row("several URLs in a cell", "n,url\n1,\"@/a\r\n@/b, @/c|@/d;@/e\"\n2,\"@/1,2?u=@\"",
            "n / @/a|1 / @/b|1 / @/c|1 / @/d|1 / @/e|1 / @/1,2?u=@|2");
        row("words between them", "n,url\n1,\"Old: @/a (gone) @/b\nwww.c.test\"",
            "n / @/a|1 / @/b|1 / www.c.test|1");
        row("one column with lines in a cell", "url\n\"@/a\n@/b\"\n@/1,2", " / @/a / @/b / @/1,2");
        row("padding", "Pages,,,\nname,url,,\nA,@/a,,\nB,@/b,,");
        row("decimal commas", "url;price\n@/a;1,50\n@/b;2,50", "price / @/a|1,50 / @/b|2,50");
        row("no header", "@/a,A\n@/b,B", "column_2 / @/a|A / @/b|B");
        row("quotes", "url,x\n@/a,\"1,\"\"2\"\"\n3\"", "x / @/a|1,\"2\"\n3");
        row("unclosed quote", "url,x\n@/a,\"open\n@/b,\"shut\"", "x / @/a|\"open / @/b|shut");
        row("missing URL", "id,url\n1,@/a\n2,\n3", "id / @/a|1 / |2 / |3");
        row("wide row", "url,x\n@/a,1,2", "x|column_3 / @/a|1|2");
        row("leftmost", "old,new\n@/a,@/b", "new / @/a|@/b");
        row("usual name", "logo,Address\n@/l,@/a", "logo / @/a|@/l");
        row("street address", "Address,page\n1 High St,@/a", "Address / @/a|1 High St");
        row("hosts", "name,site\nA,a.test", "name / a.test|A");
        row("hosts under a usual name", "logo,Website\n@/l,a.test", "logo / a.test|@/l");
        row("hosts above a URL", "a.test,A\n@/b,B", "column_2 / a.test|A / @/b|B");
        row("hosts under a header", "Site,Name,\na.test,A,x\n@/b,B,", "Name|column_3 / a.test|A|x / @/b|B|");
        row("a cell that says url", "what,type\na.test,url\nb.test,x", "type / a.test|url / b.test|x");
        row("a header that starts with #", "# of clicks,Page\n3,@/a", "# of clicks / @/a|3");
        row("an export of a line with a note",
            "url,verdict,outcome,message\n@/a b,ok,response,The text after the URL was left out.", " / @/a");
        row("code fence", "```csv\nname,url\nA,@/a\nB,@/b\n```");
        row("one column", "url\n@/1,2\n@/3,4", " / @/1,2 / @/3,4");
        row("no URLs", "a,b\n1,2", "No column holds URLs; the columns are: a, b.");
    }
    void isRead()
    {
        QFETCH(QString, text);
        QTEST(shown(readTyped(text)), "expected");
    }

    void anExportedLineGivesTheUrlThatWasFetched_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("url");
        const auto row = [](const char *name, const QString &text, const char *url) {
            QTest::newRow(name) << text << url;
        };
        const QString head = "url,verdict,outcome,final_url,redirect_chain,message\n";
        row("cut, in another language", head + "@/a b,ok,response,@/a,,Der Rest fehlt.", "@/a");
        row("cut, and redirected", head + "@/a b,ok,response,@/z,301 @/a > 302 @/y,", "@/a");
        row("whole", head + "@/a b,ok,response,@/a%20b,,", "@/a b");
        row("whole, and redirected to the cut", head + "@/a b,ok,response,@/a,301 @/a%20b,", "@/a b");
        row("cut, and never sent",
            head + "@/a b,unchecked,cancelled,,,Cancelled. The text after the URL was left out.", "@/a");
        row("whole, and never sent", head + "@/a b,unchecked,cancelled,,,Cancelled.", "@/a b");
        row("a dry run", "index,url,request_url\n1,@/a b,@/a", "@/a");
        row("JSON Lines", R"({"url":"@/a b","final_url":"@/z","redirect_chain":[{"url":"@/a"}]})", "@/a");
        row("JSON Lines, never sent", R"({"url":"@/a b","message":"The text after the URL was left out."})",
            "@/a");
        row("other JSON", R"({"url":"@/a b"})", "@/a b");
    }
    void anExportedLineGivesTheUrlThatWasFetched()
    {
        QFETCH(QString, text);
        QFETCH(QString, url);
        QCOMPARE(shown(readTyped(text)), " / " + url);
    }

    void pastedTextIsATableOnlyWithEvidence()
    {
        QCOMPARE(shown(readTyped("old\tnew\n/a\t/b", {})), "new / /a|/b");
        QCOMPARE(shown(readTyped("old, new\n/a, /b\n/c, /d", {})), "new / /a| /b / /c| /d");
        QCOMPARE(shown(readTyped("A\t@/a", {})), "column_1 / @/a|A");
        QCOMPARE(shown(readTyped("page,kind\n@/a,x", {})), "kind / @/a|x");
        QCOMPARE(shown(readTyped("@/a,x\n@/b,y", {})), " / @/a,x / @/b,y");
    }

    void columnsCanBeNamed()
    {
        const QString map = "Map\nold,new,code\n@/a,@/b,301";
        QCOMPARE(shown(readTyped(map, {.urlColumns = {" NEW"}})), "old|code / @/b|@/a|301");
        QCOMPARE(shown(readTyped(map, {.expectUrlColumn = "1"})), "old|code / @/b|@/a|301");
        QCOMPARE(readTyped(map, {.expectUrlColumn = "new", .expectStatusColumn = "3"})->expectStatusColumn,
                 1);
        QCOMPARE(shown(readTyped(map, {.urlColumns = {"link"}})),
                 "There is no column “link”; the columns are: old, new, code.");
        QCOMPARE(shown(readTyped("url\n@/1,2\n@/b", {.urlColumns = {"url"}})), " / @/1,2 / @/b");
        QCOMPARE(shown(readTyped("old,new\n/a,http://n.test", {.baseUrl = "https://x.test"})),
                 "new / @/a|http://n.test");
    }

    void severalColumnsGiveARowEach()
    {
        const QString sheet = "from,n,to\n@/a,1,@/b\n,2,@/c\n,3,";
        QCOMPARE(shown(readTyped(sheet, {.urlColumns = {"to", "FROM", "3"}})),
                 "n / @/b|1 / @/a|1 / @/c|2 / |3");
        QCOMPARE(readTyped(sheet, {.urlColumns = {"from"}})->notices.last(),
                 "Not fetched: 2 URLs in the column “to”.");
        QCOMPARE(readTyped(sheet, {.urlColumns = {"from"}, .expectUrlColumn = "to"})->notices.size(), 1);
    }

    void aNamedHeaderBelowRowsStillNamesTheColumns()
    {
        QCOMPARE(shown(readTyped("A,@/a\nname,page\nB,@/b", {.urlColumns = {"page"}})),
                 "name / @/a|A / page|name / @/b|B");
    }

    void rowsKnowTheirLine()
    {
        const auto list = readTyped("Title\r\n\r\nn,url\r\n\"1\r\n1\",@/a @/b\r\n,\r2,@/c");
        QList<int> lines;
        for (const ListRow &row : list->rows)
            lines.append(row.line);
        QCOMPARE(lines, QList({4, 4, 7}));
    }

    void aRecordIsNotCopiedPastTheLimit()
    {
        const QString text = "n,url\n" + QString(100'000, 'x') + ',' + QString("@ ").repeated(10'000);
        VERIFY_CONTAINS(shown(readTyped(text)), "512 MiB");
    }

    void noticesNameWhatWasAssumed()
    {
        const QString notices = readTyped("Title\nurl,x\n@/a,1\n@/b,1,2\n@/c,1,2")->notices.join('\n');
        VERIFY_CONTAINS(notices, "column “url”");
        VERIFY_CONTAINS(notices, "1 title line");
        VERIFY_CONTAINS(notices, "Row 2 has more cells");
        QCOMPARE(notices.count('\n'), 2);
    }

    void listsAreJoinedByColumnName()
    {
        QCOMPARE(shown(joinLists({*readTyped("url,a,b\n@/1,A,B"), *readTyped("@/2", {}),
                                  *readTyped("b,url,c\nB,@/3,C")})),
                 "a|b|c / @/1|A|B| / @/2||| / @/3||B|C");
    }

    void onlyOurComparisonColumnsAreDropped()
    {
        const QString ours = "url,verdict,outcome,change,previous_verdict,previous_status,previous_final_url";
        QCOMPARE(shown(readTyped(ours + ",fetched_at\n@/a,ok,response,fixed,broken,404,@/a,mine"))
                     .section(" / ", 0, 0),
                 "fetched_at");
        VERIFY_CONTAINS(shown(readTyped(ours + "\n@/a,ok,response,a lot,guilty,open,\n")),
                        "|a lot|guilty|open|");
        VERIFY_CONTAINS(shown(readTyped("url,verdict,outcome,change\n@/a,ok,response,new")), "/a|new");
        VERIFY_CONTAINS(readTyped("url,verdict,outcome,address,x\n@/a,ok,response,1,2")->notices.join(' '),
                        "may be your own: address.");
    }

    void aJsonExportIsATable()
    {
        const QString lines = QString("{'url': '@/a', 'columns': {'to': '/b', 'code': 301}}\r\n\r\n"
                                      "{'url':'@/c','columns':{'by':'me','to':null}}")
                                  .replace('\'', '"');
        const auto list = readTyped(lines, {.expectUrlColumn = "TO", .expectStatusColumn = "3"});
        QVERIFY2(list, qPrintable(shown(list)));
        QCOMPARE(list->columnNames, QStringList({"to", "code", "by"}));
        QCOMPARE(list->cells.row(0), QStringList({"/b", "301"}));
        QCOMPARE(list->cells.row(1), QStringList({"", "", "me"}));
        QCOMPARE(std::pair(list->expectUrlColumn, list->expectStatusColumn),
                 (std::pair<qsizetype, qsizetype>(0, 1)));
        QCOMPARE(readTyped("# mine\n" + lines, {})->columnNames.size(), 3);
        QCOMPARE(readTyped(QString(lines).replace("{\"url", "{\"id\": 7, \"url"), {})->columnNames,
                 QStringList());
        const auto mixed = readTyped(lines + "\n@/added", {});
        QCOMPARE(mixed->rows.size(), 3);
        VERIFY_CONTAINS(mixed->notices.value(0), "Line 4 is not a row of an export");
    }

    void readsBackWhatTheWriterWrote_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 100; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void readsBackWhatTheWriterWrote()
    {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        const QStringList pieces{",", ";", "\t", "\"", "\n", "\r\n", " ", "=",
                                 "-", "+", "5",  "＝", "a'", "ż",    "😀", "http://x.test"};
        const QStringList names = QStringList{"Owner", "=sum", "a,b", "x;y"}.first(random.bounded(1, 5));
        QList<QStringList> records(random.bounded(1, 20), QStringList(names.size() + 1));
        for (QStringList &record : records) {
            for (QString &cell : record) {
                for (int length = random.bounded(6); length > 0; --length)
                    cell += pieces[random.bounded(pieces.size())];
            }
        }
        QBuffer csv;
        csv.open(QIODevice::WriteOnly);
        const auto writer = makeWriter(csv, {knownColumns(ReportKind::Results), names},
                                       {.format = seed % 2 == 0 ? Format::Csv : Format::JsonLines,
                                        .byteOrderMark = true,
                                        .compared = seed % 3 == 0});
        QVERIFY((*writer)->begin());
        for (const QStringList &record : std::as_const(records))
            QVERIFY(
                (*writer)->add({.url = record.first(), .cells = record.sliced(1), .record = RowRecord()}));
        QVERIFY((*writer)->finish());

        const auto list = readList(decodeList(csv.data())->text, {.fileName = "results.csv"});
        QVERIFY(list);
        QCOMPARE(list->columnNames, names);
        QCOMPARE(list->rows.size(), records.size());
        for (qsizetype i = 0; i < records.size(); ++i) {
            QCOMPARE(list->rows[i].url, records[i].first());
            for (qsizetype column = 0; column < names.size(); ++column)
                QCOMPARE(list->cells.cell(i, column).toString(), records[i][column + 1]);
        }
    }
};

BATCHFETCH_TEST(TableTest)
#include "tst_table.moc"
