#include "checks.h"
#include "lists/list_reader.h"

using namespace batchfetch;

class LinesTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
    void packedRowsKeepEveryCharacter()
    {
        const QString halfAPair(QChar(0xd800));
        QList<ListRow> all{{"a.test", "a.test", {}, 1, 2},
                           {"/thé", "https://a.test/thé", "A note.", 3, 4},
                           {u'\ufeff' + halfAPair, {}, "“b”", 0, 5},
                           {{}, {}, "Only a note.", 0, 6},
                           {QString(QChar(0)), "日本", {}, 0, 7}};
        ListRows rows;
        for (const ListRow &row : all)
            rows.append(row);
        const ListRows copy = rows;
        rows.replace(0, all[2]);
        rows.remove({false, true, true, false, false});
        QVERIFY(copy.toList() == all);
        QVERIFY(rows.toList() == QList({all[2], all[3], all[4]}));
    }

    void urlsAreFound_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("urls");
        // "@" stands for an origin.
        const auto row = [](const char *name, QString text, QStringList urls = {"@/a", "@/b"}) {
            QTest::newRow(name) << text.replace("@", "https://x.test")
                                << urls.replaceInStrings("@", "https://x.test");
        };
        row("line ends", "\ufeff@/a\r\r\n  @/b\u00a0\n");
        row("comments", "# old, @/c\n```\n@/a\n@/b\n```");
        row("comment above commas", "# list, v2\n@/1,2\n@/3,4", {"@/1,2", "@/3,4"});
        row("enclosed", "\"@/a\"\n<@/b>");
        row("heading", "My links\n@/a\n@/b");
        row("one line", "@/a, @/b");
        row("no spaces", "@/a;@/b");
        row("in brackets after a URL", "@/a (was @/b)");
        row("prose", "Hi,\nsee @/a.\nAnd (@/b)!\nThanks");
        row("Markdown", "- [x](@/a)\n- **@/b**");
        row("HTML", "<a href=\"@/a\">x</a><a href='@/b'>y</a>");
        row("JSON", "[\n  \"@/a\",\n  \"@/b\"\n]");
        row("escaped JSON", R"({"l":["https:\/\/x.test\/a?b\u0026c"]})", {"@/a?b&c"});
        row("JSON Lines", "{\"url\":\"@/a\",\"final_url\":\"@/z\"}\n{\"url\":null}", {"@/a", ""});
        row("Chinese", "见 @/a，还有@/b。");
        row("entities", "see @/a?x&amp;y", {"@/a?x&y"});
        row("matched brackets", "see @/a_(b), @/c[1].", {"@/a_(b)", "@/c[1]"});
        row("whole lines", "@/a.\n@/1,2\n@/web/@/b\n@?next=@", {"@/a.", "@/1,2", "@/web/@/b", "@?next=@"});
        row("space in a file name", "@/my file.pdf\n@/?q=a b", {"@/my file.pdf", "@/?q=a b"});
        row("text after a URL", "@/a - home\n@/b was example.com");
        row("hosts", "x.test\nx.test/a home", {"x.test", "x.test/a"});
        row("mistakes keep their row", "@/a\noops\nhtp:/x\n@/b", {"@/a", "oops", "htp:/x", "@/b"});
        row("a host before a URL", "www.x.test @/a\nNode.js @/b", {"www.x.test", "@/a", "@/b"});
        row("a tab after a file name", "@/a\n@/b\n@/my file.pdf\tnote", {"@/a", "@/b", "@/my file.pdf"});
        row("a line break in JSON", R"(["see @/a\nand @/b"])");
        row("no URL at all", "oops", {"oops"});
        row("a heading that is a link", "## [A](@/a)\n# [B](<@/b>) and more");
        row("code on the line of its fence", "```@/a```\n~~~@/b");
        row("Markdown's escapes", R"md([x](@/a\_b) and @/c\_\(d\))md", {"@/a_b", "@/c_(d)"});
        row("AsciiDoc", "See @/a[the guide] or\nlink:@/b[].");
        row("AsciiDoc at the start of a line", "@/a[The guide] says so.\n@/b[On two\nlines]",
            {"@/a", "@/b", "lines]"});
        row("AsciiDoc on a line of its own", "See @/a[x] or @/a?b=1[y].\n@/b[z]", {"@/a", "@/a?b=1", "@/b"});
        row("brackets of the URL", "see @?ids[]=1, @?f[a][b]=2, @/x[y].pdf, @?a=[b] or http://[::1]/",
            {"@?ids[]=1", "@?f[a][b]=2", "@/x[y].pdf", "@?a=[b]", "http://[::1]/"});
        row("brackets in a list", "@/a[b]\n@/b", {"@/a[b]", "@/b"});
        row("closing marks", "'see @/a' or ｜@/b｜x &quot;@/c&quot;", {"@/a", "@/b", "@/c"});
        row("a Markdown table", "|x|@/a|@/b|");
        row("duplicates", "@/a\n@/a", {"@/a", "@/a"});
    }
    void urlsAreFound()
    {
        QFETCH(QString, text);
        const auto list = readList(text);
        QVERIFY(list);
        QTEST(list->urls(), "urls");
    }

    void skippedLinesGetANotice()
    {
        const auto list = readList(u"Links\nTo check\nhttps://x.test/a - home");
        QCOMPARE(list->notices, QStringList{"Skipped 2 lines with no URL."});
        QCOMPARE(list->rows[0].typed, "https://x.test/a - home");
        VERIFY_CONTAINS(list->rows[0].note, "left out");
        QCOMPARE(readList(u"# old\n#https://x.test/a\n# www.x.test\nx.test")->notices,
                 QStringList{"Skipped 2 comment lines (#) that hold URLs."});
        QCOMPARE(readList(u"see https://x.test/a\\_b")->rows[0].note, "Changed \\_ to _.");
    }

    void pathsAreResolvedAgainstTheBase()
    {
        const auto list =
            readList(u"/a\n//other.test/b\nhttp://c.test/", {.baseUrl = "https://me:p%40ss@x.test"});
        QCOMPARE(list->urls(),
                 QStringList({"https://me:p%40ss@x.test/a", "https://other.test/b", "http://c.test/"}));
        QCOMPARE(list->rows[0].typed, "/a");
        QVERIFY(!readList(u"/a", {.baseUrl = "nonsense"}));
        QCOMPARE(
            readList(u"//checkout/\n//localhost:81/a\n/a - see http://c.test/", {.baseUrl = "https://x.test"})
                ->urls(),
            QStringList({"https://x.test//checkout/", "https://localhost:81/a", "https://x.test/a",
                         "http://c.test/"}));
    }
};

BATCHFETCH_TEST(LinesTest)
#include "tst_lines.moc"
