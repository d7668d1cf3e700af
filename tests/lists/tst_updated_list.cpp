#include "checks.h"
#include "files.h"
#include "lists/list_reader.h"
#include "runs.h"
#include "runs/updated_list.h"
#include "stub_server.h"
#include "workbooks.h"

#include <QStringEncoder>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class UpdatedListTest : public TestCase {
    Q_OBJECT

    StubServer m_server;
    QTemporaryDir m_folder;

    /// Fetches the list, with every host mapped to the stub server.
    RunRows fetched(const EditableList &list)
    {
        const FetchPool pool(4);
        const auto run = startRun(parseEditedList(list.text, list.choices).list, pool,
                                  {{"connect-to", {QString("::127.0.0.1:%1").arg(m_server.port())}}});
        return waitForResults(*run) ? run->rows() : RunRows();
    }
    /// Applies the sure moves, as the command does.
    static Fallible<UpdatedFile> updated(const EditableList &list, const ListOrigin &origin,
                                         const RunRows &rows, bool annotates = false)
    {
        ListUpdater updater(list, origin, annotates);
        const auto problem = updater.addAll(rows);
        return problem ? *problem : updater.write(updater.moves(), annotates);
    }
    Fallible<UpdatedFile> updatedFile(const QString &name, const QByteArray &bytes,
                                      const QString &encoding = {})
    {
        const ListText text = *decodeList(bytes, encoding);
        const EditableList list{text.text, {.fileName = name, .sheet = text.sheet}};
        return updated(list, {{writeFile(m_folder.filePath(name), bytes)}, encoding}, fetched(list));
    }

private Q_SLOTS:
    void initTestCase()
    {
        m_server.script("/old", {redirect(301, "/new")});
        m_server.script("/q?a=1&b=2", {redirect(308, "/r?x=1,2&y=3")});
        m_server.script("/quote", {redirect(301, "/it's")});
        m_server.script("/long", {redirect(301, "/" + QByteArray(300, 'a'))});
        m_server.script("/for-now", {redirect(302, "/new")});
        m_server.script("/mixed", {redirect(301, "/for-now")});
        m_server.script("/lost", {redirect(301, "/missing")});
        m_server.script("/missing", {response(404)});
    }

    void theColumnHasOnlyPermanentRedirects()
    {
        const RunRows rows =
            fetched({"http://x.test/old#top\nhttp://x.test/old#a the news\nhttp://x.test/for-now\n"
                     "http://x.test/mixed\nhttp://x.test/lost\nHTTP://X.test\nhtp://typo",
                     {}});
        QCOMPARE(columnOf(rows, "updated_url"),
                 QStringList({"http://x.test/new#top", "http://x.test/new#a", "http://x.test/for-now",
                              "http://x.test/mixed", "http://x.test/lost", "HTTP://X.test", "htp://typo"}));
        QCOMPARE(rows.tally().permanentRedirects(), 2);
    }

    void nothingButTheUrlsChanges_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto add = [](const char *name, const QByteArray &text, const QByteArray &from = "old",
                            const QByteArray &to = "new") {
            QTest::newRow(name) << name << QByteArray(text).replace("@@", "http://x.test/" + from)
                                << QByteArray(text).replace("@@", "http://x.test/" + to);
        };
        add("excel.csv", "\xef\xbb\xbfOur links\r\nseen on;url;note\r\nhttp://x.test/old; "
                         "\"@@#a\";\"two\r\nlines\"\r\n\r\n"
                         "=1+1;http://x.test/older;007\r\n;\"@@ http://x.test/b\n@@\";th\xc3\xa9");
        add("lines.txt", "# http://x.test/old\n  <@@>\nhttp://x.test/old/more\n@@ and words\n");
        add("notes.md", "See [one](@@), http://x.test/old-timer and @@.\r\nOr [two](@@#b)");
        add("texts.md", "\xf0\x9f\x94\x97 [th\xc3\xa9 http://x.test/old](@@) `http://x.test/old` "
                        "![http://x.test/old](@@)\n"
                        "<a href=\"@@\">http://x.test/old</a> <@@> [**http://x.test/old**][1]\n\n[1]: @@\n");
        add("map.xml", "<urlset><url><loc>http://x.test/q</loc></url><url>\n<loc>@@</loc></url></urlset>",
            "q?a=1&amp;b=2", "r?x=1,2&amp;y=3");
        add("page.html", "<!doctype html><a\nhref='@@'\nclass=a>http://x.test/old</a><img src=@@>");
        add("quote.html", "<!doctype html><a href='@@'>", "quote", "it&#39;s");
        add("feed.xml",
            "<rss><channel><item><guid>http://x.test/old</guid><link>@@</link></item></channel></rss>");
        add("verbatim.xml", "<urlset><url><loc><![CDATA[@@]]></loc></url></urlset>", "q?a=1&b=2",
            "r?x=1,2&y=3");
        add("notes.csv", "url,note\n@@,Contact:bob@example.com");
        QTest::newRow("a comma needs quotes") << "a.csv" << QByteArray("url,n\nhttp://x.test/q?a=1&b=2,1")
                                              << QByteArray("url,n\n\"http://x.test/r?x=1,2&y=3\",1");
        const auto utf16 = [](const QString &text) {
            return QByteArray(
                QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom).encode(text));
        };
        QTest::newRow("UTF-16") << "a.txt" << utf16("url\tn\r\nhttp://x.test/old\té\r\n")
                                << utf16("url\tn\r\nhttp://x.test/new\té\r\n");
    }
    void nothingButTheUrlsChanges()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        const auto list = updatedFile(name, before);
        QVERIFY(list);
        QCOMPARE(list->bytes, after);
        QCOMPARE(list->notice, "");
        QCOMPARE(list->fileName, name.replace('.', "-updated."));
    }

    void anEncodingIsKeptOrAskedFor()
    {
        const QByteArray bytes = "url,n\nhttp://x.test/old,th\xe9\n";
        QCOMPARE(updatedFile("a.csv", bytes, "windows-1252")->bytes, "url,n\nhttp://x.test/new,th\xe9\n");
        VERIFY_CONTAINS(updatedFile("a.csv", bytes).problem().message, "Choose its encoding");
    }

    void theRestOfAWorkbookIsUnchanged()
    {
        Parts parts = workbookParts(
            {{"Links",
              rowOfTexts("url|copy") +
                  "<row r='3' ht='40'><c r='A3' s='2' t='s'><v>0</v></c><c t='s'><v>0</v></c></row>" +
                  rowOfTexts("The news") +
                  "<row><c t='str'><f>HYPERLINK(\"http://x.test/old\",\"More\")</f><v>More</v></c></row>"
                  "<row><c t='str'><f>B3</f><v>http://x.test/old</v></c></row>" +
                  rowOfTexts("http://x.test/old")},
             {"Other", rowOfTexts("http://x.test/old")}});
        parts["xl/strings.xml"] = "<sst><si><t>http://x.test/old</t></si></sst>";
        parts["xl/1.xml"].replace("</sheetData>",
                                  "</sheetData><hyperlinks><hyperlink ref='A4' r:id='a' location='top'/>"
                                  "<hyperlink ref='A7' r:id='b'/></hyperlinks>");
        parts["xl/_rels/1.xml.rels"] = relations(relation("a", "hyperlink", "http://x.test/old") +
                                                 relation("b", "hyperlink", "http://x.test/old"));
        const auto list = updatedFile("book.xlsx", zipOf(parts));
        QVERIFY(list);
        QCOMPARE(decodeList(list->bytes)->text.remove(QChar(0x2063)),
                 "url\tcopy\n\nhttp://x.test/new\thttp://x.test/old\nThe news → http://x.test/new#top\n"
                 "More → http://x.test/new\nhttp://x.test/old\nhttp://x.test/new\n");
        QCOMPARE(list->replaced, 4);
        VERIFY_CONTAINS(list->notice, "1 URL could not be replaced");
        VERIFY_CONTAINS(partOf(list->bytes, "xl/1.xml"),
                        R"(<row r="3" ht="40"><c r="A3" s="2" t="inlineStr">)");
        QCOMPARE(partOf(list->bytes, "xl/2.xml"), parts["xl/2.xml"]);
    }

    void aHyperlinkGetsTheNewFragment()
    {
        m_server.script("/to-other", {redirect(301, "/new#other")});
        m_server.script("/to-none", {redirect(301, "/new#")});
        Parts parts = workbookParts({{"Links", rowOfTexts("url") + rowOfTexts("One") + rowOfTexts("Two")}});
        parts["xl/1.xml"].replace("</sheetData>",
                                  "</sheetData><hyperlinks><hyperlink ref='A2' r:id='a' location='gone'/>"
                                  "<hyperlink ref='A3' r:id='b' location='gone'/></hyperlinks>");
        parts["xl/_rels/1.xml.rels"] = relations(relation("a", "hyperlink", "http://x.test/to-other") +
                                                 relation("b", "hyperlink", "http://x.test/to-none"));
        QCOMPARE(decodeList(updatedFile("book.xlsx", zipOf(parts))->bytes)->text.remove(QChar(0x2063)),
                 "url\nOne → http://x.test/new#other\nTwo → http://x.test/new\n");
    }

    void noFormulaIsHalfChanged()
    {
        const auto cell = [](const QByteArray &formula, const QByteArray &path = "old") {
            return QByteArray("<row><c t='str'>" + formula + "<v>http://x.test/" + path + "</v></c></row>");
        };
        const QByteArray book = zipOf(workbookParts(
            {{"Links", rowOfTexts("url") + cell("<f t='array' ref='A2:A3'>B2:B3</f>") + cell({}) +
                           cell("<f>HYPERLINK(B4,&quot;http://x.test/old&quot;)</f>") +
                           cell("<f>HYPERLINK(&quot;http://x.test/long&quot;)</f>", "long")}}));
        const auto list = updatedFile("book.xlsx", book);
        QCOMPARE(decodeList(list->bytes)->text, decodeList(book)->text);
        VERIFY_CONTAINS(list->notice, "4 URLs could not be replaced");
    }

    void everyUrlColumnIsUpdated()
    {
        const EditableList list{"a,b\nhttp://x.test/old,http://x.test/old\n,http://x.test/quote",
                                {.urlColumns = {"b", "a"}}};
        const auto file = updated(list, {}, fetched(list));
        QCOMPARE(file->bytes.mid(3), "a,b\nhttp://x.test/new,http://x.test/new\n,http://x.test/it's");
        QCOMPARE(file->replaced, 3);
    }

    void aPathStaysAPath()
    {
        const EditableList list{"/old#a\n/b", {.baseUrl = "http://staging.test"}};
        QCOMPARE(updated(list, {}, fetched(list))->bytes, "/new#a\n/b");
    }

    void theFileIsReadAgain()
    {
        const EditableList list{"url,n\nhttp://x.test/old,1", {.fileName = "a.csv"}};
        const RunRows rows = fetched(list);
        const ListOrigin origin{
            {writeFile(m_folder.filePath("a.csv"), "url,n\nhttp://b.test,0\nhttp://x.test/old,2")}};
        QCOMPARE(updated(list, origin, rows)->bytes, "url,n\nhttp://b.test,0\nhttp://x.test/new,2");
        QFile::remove(origin.paths.first());
        const auto fromBox = updated(list, origin, rows);
        QCOMPARE(fromBox->bytes, "\xef\xbb\xbfurl,n\nhttp://x.test/new,1");
        VERIFY_CONTAINS(fromBox->notice, "cannot be read any more");
    }

    void passwordsAreNotExported()
    {
        const auto list = updatedFile("a.txt", "http://me:secret@x.test/\nhttp://x.test/old\n");
        QCOMPARE(list->bytes, "http://me:***@x.test/\nhttp://x.test/new\n");
        VERIFY_CONTAINS(list->notice, "written as ***");
    }

    void aRedirectMapIsRecognisedByItsHeadings_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("columns");
        QTest::newRow("paths") << "Old,New,Code\n/a,/b,301"
                               << "Old|New|Code";
        QTest::newRow("target first") << "Target URL;source_path\nhttps://x.test/b;/a"
                                      << "source_path|Target URL|";
        QTest::newRow("url") << "URL\tRedirects to\tStatus\nhttp://x.test/a\t/b\tdone"
                             << "URL|Redirects to|";
        QTest::newRow("prices") << "url,old,new\nhttp://x.test/a,10,12"
                                << "";
        QTest::newRow("one column") << "source,note\nhttp://x.test/a,/b"
                                    << "";
    }
    void aRedirectMapIsRecognisedByItsHeadings()
    {
        QFETCH(QString, text);
        const auto map = parseEditedList(text, {}).mightBeMap;
        QTEST(map ? QString(map->from + '|' + map->to + '|' + map->status) : QString(), "columns");
    }

    void onlySafeRedirectsAreApplied_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<bool>("isSure");
        const auto row = [](const QString &from, const QString &to, bool isSure) {
            QTest::newRow(qPrintable(from)) << "http://" + from << "http://" + to << isSure;
        };
        row("blog.club.test/s1", "www.club.test/other", true);
        row("club.test/blue-kettle", "shop.test/Kettle_2", true);
        row("club.test/s2?id=4711", "shop.test/item/4711", true);
        row("oldclub.test/s3", "hosting.test/oldclub/", true);
        row("club.test/history/85", "casino.test/slots", false);
        row("club.test/2019/05/news/index.html", "casino.test/2019/05/news/index.html?", false);
        row("club.test/s4", "casino.test/?utm_source=club&u=club.test", false);
        row("me.github.io/s5", "you.github.io/t5", false);
        row("club.test/cart", "club.test/basket;jsessionid=A1B2", false);
        row("club.test/s6", "club.test/t6?PHPSESSID=a1", false);
        row("club.test/s7?sid=3", "club.test/t7?sid=3", true);
        row("club.test/report.pdf", "club.test/reports", false);
        row("club.test/get?file=a.pdf", "club.test/files", false);
        row("club.test/s8", "club.test/(X(1)S(abcdef))/t8", false);
        row("cats.test/s9", "casino.test/?d=cats", false);
        row("club.test/s10", "club.test/t10?repo=https://git@x.test/a", false);
    }
    void onlySafeRedirectsAreApplied()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(bool, isSure);
        const auto target = [](const QString &url) { return url.mid(url.indexOf('/', 8)).toUtf8(); };
        m_server.script(target(from), {redirect(301, to.toUtf8())});
        m_server.script(target(to), {response(200, "ok", "Content-Type: text/html\r\n")});
        const RunRows rows = fetched({from, {}});
        QCOMPARE(columnOf(rows, "verdict"), QStringList{"redirected"});
        QCOMPARE(columnOf(rows, "updated_url"), QStringList{isSure ? to : from});
    }

    void aRedirectsFragmentWins()
    {
        m_server.script("/to-part", {redirect(301, "/old#there")});
        m_server.script("/to-top", {redirect(301, "/new#")});
        QCOMPARE(
            columnOf(fetched({"http://x.test/to-part#here\nhttp://x.test/to-top#here", {}}), "updated_url"),
            QStringList({"http://x.test/new#there", "http://x.test/new"}));
    }

    void unchangedLinksAreCounted()
    {
        for (const QByteArray page : {"/kettle", "/toaster", "/mixer"})
            m_server.script(page, {redirect(301, "/offers")});
        for (const QByteArray spelling : {"/tea.html", "/tea/index.php", "/Tea"})
            m_server.script(spelling, {redirect(301, "/drinks")});
        m_server.script("/sold", {redirect(301, "http://casino.test/")});
        const QByteArray left =
            "http://x.test/kettle\nhttp://x.test/toaster\nhttp://x.test/mixer\nhttp://x.test/sold\n";
        const auto list = updatedFile(
            "left.txt", left + "http://x.test/tea.html\nhttp://x.test/tea/index.php\nhttp://x.test/Tea\n");
        QCOMPARE(list->bytes, left + QByteArray("http://x.test/drinks\n").repeated(3));
        VERIFY_CONTAINS(list->notice, "Left 1 link: The new address is on an unrelated site.");
        VERIFY_CONTAINS(list->notice, "Left 3 links: Several different pages lead to the same");
    }

    void trackingParametersMakeNoDifferentPages()
    {
        m_server.handle("/mailed", [](const Request &) { return redirect(301, "/news"); });
        const QByteArray list = "http://x.test/mailed?mc_cid=1\nhttp://x.test/mailed?msclkid=2&utm_id=1\n"
                                "http://x.test/mailed?mc_cid=3\n";
        QCOMPARE(updatedFile("mailed.txt", list)->bytes, QByteArray("http://x.test/news\n").repeated(3));
    }

    void aDeclaredEncodingIsKeptAndPasswordsAreMasked()
    {
        const QByteArray page =
            "<!doctype html><meta charset=windows-1252><a href=\"http://x.test/old\">th\xe9</a>";
        QCOMPARE(updatedFile("page.html", page)->bytes, QByteArray(page).replace("/old", "/new"));
        QCOMPARE(updatedFile("mirrors.csv", "url,mirror\nhttp://x.test/old,ftp://me:hush@x.test/\n")->bytes,
                 "url,mirror\nhttp://x.test/new,ftp://me:***@x.test/\n");
    }
};

BATCHFETCH_TEST(UpdatedListTest)
#include "tst_updated_list.moc"
