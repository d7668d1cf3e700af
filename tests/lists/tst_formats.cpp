#include "checks.h"
#include "lists/list_reader.h"
#include "lists/parsed_list.h"
#include "read_sample.h"

using namespace batchfetch;
using namespace batchfetch::test;

class FormatsTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
    void onlyTheUrlsOfAHarFileAreRemembered()
    {
        const QString har =
            QString("{'log':{'entries':[{'request':{'url':'http://me:pw@x.test/','cookies':['hush']}}]}}")
                .replace('\'', '"');
        QCOMPARE(withoutSecrets(har, {}), "http://me:***@x.test/");
        QCOMPARE(withoutSecrets(har.chopped(3), {}), "");
    }

    void areReadWithAnyLineEnd_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("rows");
        QTest::addColumn<QString>("notice");
        const auto row = [](const char *name, const QString &text, const QStringList &rows,
                            const char *notice = "") { QTest::newRow(name) << text << rows << notice; };
        row("a page",
            "<!doctype html>\n<html xmlns='http://www.w3.org/1999/xhtml'><link rel='alternate stylesheet' "
            "href=@/a>\n"
            "<link rel=canonical href=@/no><!-- @/no --><script src=@/b>'@/no'</script>\n"
            "<a href=' @/c?x&amp;y '>@/c?x&amp;y</a><a href=#top>up</a>\n<p>See\n@/d. <video "
            "src=@/e></video>",
            {"2 @/a", "3 @/b", "4 @/c?x&y", "6 @/d", "6 @/e"}, "Skipped 3 URLs that are not links");
        row("a base after a link", "<html><a href=b/../c#d>x</a><base href=@/a/>\n<img src=//y.test/i>",
            {"1 @/a/c#d", "2 https://y.test/i"});
        row("relative links", "<ul>\n<li><a href=/a>x</a><a href=b>y</a><a href=@/c>z</a></ul>", {"2 @/c"},
            "Skipped 2 relative links");
        row("other schemes", "<p><a href=mailto:me>x</a><img src=data:,1><a href=htp://typo>y</a>",
            {"1 htp://typo"}, "Skipped 2 links that are not http");
        row("bookmarks",
            "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n<DT><A HREF=\"@/a\" ICON_URI=\"@/icon\">@/a</A>\n"
            "<DT><A HREF=\"@/a\">Twice</A></DL>",
            {"3 @/a", "4 @/a"}, "Skipped 1 URL that is not a link");
        row("Markdown between tags", "<p>Hi</p>\n[a](@/a) <@/b>\n<p>Bye</p>", {"2 @/a", "2 @/b"},
            "2 lines with no URL");
        row("RSS",
            "<?xml version='1.0' encoding='windows-1252'?>\n<rss xmlns:c='http://purl.org/c'><channel>\n"
            "<link> @/a </link><item><title>&nbsp;</title><guid>@/no</guid>\n"
            "<description>&lt;img src=@/b&gt;</description><c:encoded><![CDATA[x\n<a "
            "href='@/c'>]]></c:encoded>\n"
            "<enclosure url='@/d'/></item></channel></rss>",
            {"3 @/a", "4 @/b", "5 @/c", "6 @/d"}, "Skipped 1 URL that is not a link");
        row("Atom",
            "<feed xmlns='http://www.w3.org/2005/Atom' xml:base='@/f/'><link href='a'/>\n"
            "<entry xml:base='e/'><content type='xhtml'><div><a href='b'>x</a></div></content></entry>\n"
            "<entry><link rel='enclosure' href='c'/></entry></feed>",
            {"1 @/f/a", "2 @/f/e/b", "3 @/f/c"});
        row("an overlong base",
            "<feed><link href='@/a'/><entry xml:base='@/" + QString(2000, 'x') +
                "/'><link href='b'/></entry></feed>",
            {"1 @/a"}, "Skipped 1 relative link");
        row("a broken feed", "<rss>\n<link></rss>",
            {"The feed's XML is broken at line 2: Opening and ending tag mismatch."});
        row("HAR",
            "{ \"log\": {\"entries\": [\n{\"request\": {\"url\": \"@/a\", \"referer\": \"@/no\"}},\n"
            "{\"request\": {\"url\": \"data:,\"}},\n{\"request\": {\"url\": \"@/b\"}}]}}",
            {"2 @/a", "4 @/b"}, "Skipped 1 request that is not http");
        row("a truncated HAR", R"({"log": {"entries": [)",
            {"The HAR file is broken or cut short: unterminated array."});
        row("_redirects",
            "# moved\n/a /b\n/c  @/d  302!  # why\n\n/e /app.html 200\n/f/* /g/:splat\n/h id=:id /i\n/j /k "
            "302 Country=de\n/l",
            {"2 /a /b 301 > *", "3 /c @/d 302 > *", "5 /e 200", "9"}, "Skipped 3 rules with wildcards");
        row(".htaccess",
            "RewriteEngine On\nRewriteRule ^a b\nredirect PERMANENT /a \\\n @/b\nRedirect \"/c d\" "
            "/e\nRedirectTemp /f /g\n"
            "Redirect gone /h\nRedirectMatch ^/i /j\nRedirect 301 /k",
            {"3 /a @/b 301 > *", "5 /c d /e 302 > *", "6 /f /g 302 > *", "7 /h 410", "9"},
            "Skipped 2 rules with wildcards");
        row("two URLs on each line", "@/a @/b\n@/c @/d", {"1 @/a", "1 @/b", "2 @/c", "2 @/d"});
        row("prose that quotes a rule", "See @/a\nand add\nRedirect 301 /b @/c", {"1 @/a", "3 @/c"},
            "1 line with no URL");
    }
    void areReadWithAnyLineEnd()
    {
        QFETCH(QString, text);
        QFETCH(QString, notice);
        for (const char *end : {"\n", "\r\n"}) {
            const auto list = readSample(QString(text).replace("\n", end));
            QTEST(rowsOf(list), "rows");
            const QString notices = list ? list->notices.join(' ') : QString();
            QCOMPARE(notices.isEmpty(), notice.isEmpty());
            VERIFY_CONTAINS(notices, notice);
        }
    }

    void relativeLinksTakeTheBaseUrl()
    {
        const QString page = "<html><a href=b>x</a><a href=/c>https://y.test/c</a>";
        QVERIFY(parseEditedList(page, {}).hasPaths);
        const auto list = readSample(page, {.baseUrl = "https://me:pw@y.test/a/"});
        QCOMPARE(list->urls(), QStringList({"https://me:pw@y.test/a/b", "https://me:pw@y.test/c"}));
        QCOMPARE(list->rows[0].typed, "/a/b");
    }

    void chosenColumnsAreMatchedByExactName()
    {
        const QString csv = "Map\nold,new,code\nhttp://x.test/a,http://x.test/b,301";
        const ParsedList table = parseEditedList(
            csv, {.urlColumns = {"new"}, .expectUrlColumn = "old", .expectStatusColumn = "CODE"});
        QCOMPARE(table.list->urls(), QStringList{"http://x.test/b"});
        QCOMPARE(table.list->expectUrlColumn, 0);
        QCOMPARE(table.list->expectStatusColumn, -1);
        QCOMPARE(table.options.urlColumns, QStringList{"2"});

        const QString json = R"({"url": "http://x.test/a", "columns": {"owner": "me", "to": "/b"}})";
        QCOMPARE(parseEditedList(json, {.expectUrlColumn = "to"}).list->expectUrlColumn, 1);
        QCOMPARE(parseEditedList("a.test\nb.test", {.urlColumns = {"new"}}).list->rows.size(), 2);

        const QString late =
            "url\tx\n" + QString("http://x.test/\t1\n").repeated(200) + "http://x.test/\t1\t2";
        VERIFY_CONTAINS(parseEditedList(late, {.expectUrlColumn = "column_3"}).problem, "no column");
    }

    void joinedRulesKeepTheirExpectations()
    {
        const auto joined = joinLists({*readSample("url,owner\n@/z,me"), *readSample("/a /b 302")});
        QCOMPARE(joined->columnNames, QStringList({"owner", "", ""}));
        const EditableList editable = toEditableListWithSources(*joined);
        const auto read = parseEditedList(editable.text, editable.choices).list;
        QCOMPARE(read->cells.cell(1, read->expectUrlColumn), u"/b");
        QCOMPARE(read->cells.row(1).sliced(2), QStringList{"302 > *"});
    }
};

BATCHFETCH_TEST(FormatsTest)
#include "tst_formats.moc"
