#include "checks.h"

#include <run/list_reader.h>

using namespace batchfetch;

class LinesTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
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
        row("duplicates", "@/a\n@/a", {"@/a", "@/a"});
    }
    void urlsAreFound()
    {
        QFETCH(QString, text);
        const auto list = readList(text);
        QVERIFY(list);
        QTEST(list->urls(), "urls");
    }

    void whatIsLeftOutIsSaid()
    {
        const auto list = readList(u"Links\nTo check\nhttps://x.test/a - home");
        QCOMPARE(list->notices, QStringList{"Skipped 2 lines with no URL."});
        QCOMPARE(list->rows[0].typed, "https://x.test/a - home");
        VERIFY_CONTAINS(list->rows[0].note, "left out");
    }

    void pathsAreResolvedAgainstTheBase()
    {
        const auto list =
            readList(u"/a\n//other.test/b\nhttp://c.test/", {.baseUrl = "https://me:p%40ss@x.test"});
        QCOMPARE(list->urls(),
                 QStringList({"https://me:p%40ss@x.test/a", "https://other.test/b", "http://c.test/"}));
        QCOMPARE(list->rows[0].typed, "/a");
        QVERIFY(!readList(u"/a", {.baseUrl = "nonsense"}));
    }
};

BATCHFETCH_TEST(LinesTest)
#include "tst_lines.moc"
