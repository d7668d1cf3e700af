#include "checks.h"
#include "compressed.h"
#include "lists/web/sitemaps.h"
#include "runs.h"
#include "sitemaps.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

Fallible<UrlList> readAt(const QStringList &addresses, const Settings &typed = {})
{
    return readSitemaps({addresses, settingsOf(typed).options}, FetchPool(8));
}

QString problemAt(const QStringList &addresses, const Settings &typed = {})
{
    const auto read = readAt(addresses, typed);
    return read ? "none" : read.problem().message;
}

} // namespace

class SitemapsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void anIndexIsFollowedInOrderAndOnce()
    {
        StubServer server;
        const QStringList pages = server.urls("/page", 14);
        QStringList parts{
            serve(server, "/a.gz", packed(urlset(pages.mid(0, 2)))),
            serve(server, "/inner",
                  sitemapIndex({serve(server, "/b.txt", pages[2].toUtf8() + "\r\n"), "/index", "a.gz"})),
            server.script("/moved", {redirect(301, "/a.gz")}),
            serve(server, "/feed", "<rss><link>" + pages[3].toUtf8() + "</link></rss>")};
        for (int i = 4; i < pages.size(); ++i)
            parts.append(serve(server, "/part" + QByteArray::number(i), urlset({pages[i]})));
        const QString index = serve(server, "/index", sitemapIndex(parts));
        serve(server, "/robots.txt", "\xef\xbb\xbfSITEMAP : /index # all\r\nSitemap: " + index.toUtf8());

        for (const QString &address : {index, server.url("/robots.txt"), server.url("")}) {
            const auto read = readAt({address}, {{"head", {""}}, {"max-bytes", {"10"}}});
            QVERIFY(read);
            QCOMPARE(read->urls(), pages);
            QCOMPARE(read->sources[read->rows[2].source], server.url("/b.txt"));
            QCOMPARE(read->notices, QStringList{"Read 15 sitemaps, with 14 URLs."});
        }
        QCOMPARE(server.requests("/index").size(), 3);
        QCOMPARE(server.requests("/page").size(), 0);
    }

    void aSiteWithoutRobotsHasTheUsualOne()
    {
        StubServer server;
        server.script("/robots.txt", {response(404), response(500), response(403)});
        serve(server, "/sitemap.xml", urlset({server.url("/a")}));
        QCOMPARE(readAt({server.url()})->notices.size(), 1);
        QCOMPARE(readAt({server.url()})->urls(), QStringList({server.url("/a"), server.url("/robots.txt")}));
        VERIFY_CONTAINS(readAt({server.url()})->notices.last(), "robots.txt could not be read");
    }

    void noticesThatAreLeftOutAreCounted()
    {
        StubServer server;
        const QByteArray commented = "# http://old.test/\n" + server.url("/a").toUtf8();
        QStringList parts;
        for (int i = 0; i < 13; ++i)
            parts.append(serve(server, "/part" + QByteArray::number(i), commented));
        const auto read = readAt(parts);
        QVERIFY(read);
        QCOMPARE(read->notices.filter("Skipped 1 comment line").size(), 10);
        VERIFY_CONTAINS(read->notices.last(), "3 more notices are left out.");
    }

    void theFirstMustBeRead()
    {
        StubServer server;
        const QString good = serve(server, "/good", urlset({server.url("/a")}));
        const QString gone = server.script("/gone", {response(404)});
        VERIFY_CONTAINS(problemAt({gone, good}), gone + " could not be read");
        QCOMPARE(readAt({good, gone})->urls(), QStringList({server.url("/a"), gone}));
        VERIFY_CONTAINS(problemAt({serve(server, "/page", "<!doctype html><a href='http://a.test'>")}),
                        "a web page");
        VERIFY_CONTAINS(problemAt({serve(server, "/words", "Not found. See http://a.test")}),
                        "not a sitemap");
        VERIFY_CONTAINS(problemAt({"nonsense"}), "not a web address");
        VERIFY_CONTAINS(problemAt({server.url("/hold")}, {{"batch-timeout", {"0.05"}}}), "could not be read");
    }

    void anyOtherNeverPasses()
    {
        StubServer server;
        const QTemporaryDir folder;
        QString deep = serve(server, "/deep", urlset({server.url("/lost")}));
        for (const char *target : {"/3", "/2", "/1"})
            deep = serve(server, target, sitemapIndex({deep}));
        const QString index = serve(
            server, "/index",
            sitemapIndex({serve(server, "/good", urlset({server.url("/a"), ""})),
                          server.script("/gone", {response(404)}), serve(server, "/broken", "<urlset><url>"),
                          server.script("/flaky", {response(500), response(200)}), deep}));
        const QString path = folder.filePath("run");
        const RunRows rows = saveRun(path, std::make_shared<RunList>(*readAt({index})), defaultSettings());
        const QStringList found{"ok",
                                "broken invalid-url",
                                "broken status",
                                "mismatch unread-sitemap",
                                "unsure unread-sitemap",
                                "unsure unread-sitemap"};
        QCOMPARE(verdictsAndCauses(rows), found);
        VERIFY_CONTAINS(columnOf(rows, "message")[3],
                        "are missing from the list. The sitemap's XML is broken");

        const auto stored = RunFile::at(path)->list(rows.info());
        const RunRows again = saveRun(path, std::make_shared<RunList>(*stored));
        QCOMPARE(verdictsAndCauses(again), found);
        QCOMPARE(columnOf(again, "found_at").sliced(1, 2), QStringList({server.url("/good"), index}));
        QCOMPARE(toEditableList(*stored), (EditableList{index, {.readsSitemaps = true}}));
    }

    void limitsAreKept()
    {
        StubServer server;
        VERIFY_CONTAINS(problemAt({serve(server, "/many", sitemapIndex(server.urls("/part", maxSitemaps)))}),
                        "5,000 sitemaps");
        QCOMPARE(server.requests("/part").size(), 0);
        VERIFY_CONTAINS(
            problemAt({serve(server, "/large.gz", packed(QByteArray(1 << 20, ' ')).repeated(51))}), "50 MiB");
    }

    void credentialsStayWithTheHostThatWasNamed_data()
    {
        QTest::addColumn<QString>("login");
        QTest::addColumn<Settings>("typed");
        QTest::addColumn<QString>("host");
        QTest::newRow("user") << "" << Settings{{"user", {"me:pw"}}} << "/own";
        QTest::newRow("header") << "" << Settings{{"header", {"Authorization: Bearer x"}}} << "/own";
        QTest::newRow("in the address") << "me:pw@" << Settings() << "/own";
        QTest::newRow("another") << "" << Settings{{"user", {"me:pw"}}, {"auth-host", {"127.0.0.2"}}}
                                 << "/other";
    }
    void credentialsStayWithTheHostThatWasNamed()
    {
        QFETCH(QString, login);
        QFETCH(Settings, typed);
        QFETCH(QString, host);
        StubServer server(2);
        serve(server, "/other.xml", urlset({server.url("/other", 1)}));
        QString index = serve(server, "/own-index",
                              sitemapIndex({serve(server, "/own.xml", urlset({server.url("/own")})),
                                            server.url("/other.xml", 1)}));
        const auto read = readAt({index.replace("//", "//" + login)}, typed);
        const FetchPool pool(8);
        const auto run = startRun(std::make_shared<RunList>(*read), pool, typed);
        QVERIFY(waitForResults(*run));
        QCOMPARE(server.requests().size(), 5);
        for (const Request &request : server.requests())
            QCOMPARE(request.headers.contains("authorization"), request.target.startsWith(host.toUtf8()));
    }

    void aSitemapThatDoesNotDecodeGivesNoGarbledRow()
    {
        StubServer server;
        const QByteArray latin = "<urlset><url><loc>http://x.test/th\xe9</loc></url></urlset>";
        VERIFY_CONTAINS(problemAt({serve(server, "/silent", latin)}), "not valid UTF-8");
        const auto read = readAt({server.script(
            "/named", {response(200, latin, "Content-Type: text/xml; charset=iso-8859-1\r\n")})});
        QCOMPARE(read->urls(), QStringList{"http://x.test/thé"});
    }
};

BATCHFETCH_TEST(SitemapsTest)
#include "tst_sitemaps.moc"
