#include "checks.h"
#include "stub_server.h"

using namespace batchfetch;
using namespace batchfetch::test;

class RedirectsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void everyFormOfLocationIsFollowed_data()
    {
        QTest::addColumn<QByteArray>("location");
        QTest::addColumn<QString>("target");
        const auto row = [](const QByteArray &location, const char *target) {
            QTest::newRow(location.toPercentEncoding("/?")) << location << target;
        };
        row("../new?q=1", "/new?q=1");
        row("sibling", "/dir/sibling");
        row("?other", "/dir/page?other");
        row("/new page#part", "/new%20page");
        row("/th\xc3\xa9", "/th%C3%A9");
        row("/th\xe9", "/th%E9");
        row("/a%zz%20b", "/a%25zz%20b");
        row("\\back\\slash", "/back/slash");
        row("http:/rooted", "/rooted");
        row("//HOST/x", "/x");
        row("HTTP://HOST", "/");
        row("http:///HOST/x", "/x");
    }
    void everyFormOfLocationIsFollowed()
    {
        QFETCH(QByteArray, location);
        QFETCH(QString, target);
        StubServer server;
        location.replace("HOST", "127.0.0.1:" + QByteArray::number(server.port()));
        const FetchResult result = fetchOne(server.script("/dir/page?q", {redirect(301, location)}));
        QCOMPARE(result.finalUrl, server.url(target));
        QCOMPARE(result.body, target);
    }

    void hopsAreRecordedOverOneConnection()
    {
        StubServer server;
        const QList statuses{301, 302, 303, 307, 308};
        QList<Redirect> expected;
        for (int i = 0; i < statuses.size(); ++i)
            expected.append({server.script('/' + QByteArray::number(i),
                                           {redirect(statuses[i], QByteArray::number(i + 1))}),
                             statuses[i]});
        const FetchResult result = fetchOne(server.url("/0"));
        QCOMPARE(result.redirects, expected);
        QCOMPARE(result.firstStatus, 301);
        QCOMPARE(result.bytes, 2);
        QCOMPARE(server.connectionsMade(), 1);

        FetchOptions options;
        options.maxRedirects = 5;
        QCOMPARE(ending(fetchOne(server.url("/0"), options)), "response 200");
        options.maxRedirects = 4;
        QCOMPARE(ending(fetchOne(server.url("/0"), options)), "redirect 308");
        options.maxRedirects = 0;
        QCOMPARE(ending(fetchOne(server.url("/0"), options)), "response 301");
    }

    void someRedirectsCannotBeFollowed_data()
    {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<QString>("ending");
        QTest::addColumn<QString>("message");
        QTest::newRow("loop") << redirect(302, "/#again").bytes << "redirect 302"
                              << "loop";
        QTest::newRow("file") << redirect(302, "file:///etc/hosts").bytes << "redirect 302"
                              << "not a valid http";
        QTest::newRow("host as scheme") << redirect(302, "localhost:1").bytes << "redirect 302"
                                        << "not a valid http";
        QTest::newRow("password") << redirect(302, "ftp://a:secret@localhost").bytes << "redirect 302"
                                  << "a:***@";
        QTest::newRow("dead end") << redirect(301, refusedUrl().toUtf8()).bytes << "connection 301"
                                  << "refused";
        QTest::newRow("no Location") << response(302).bytes << "response 302"
                                     << "";
        QTest::newRow("empty Location") << redirect(302, "").bytes << "response 302"
                                        << "";
        QTest::newRow("300") << redirect(300, "/x").bytes << "response 300"
                             << "";
    }
    void someRedirectsCannotBeFollowed()
    {
        QFETCH(QByteArray, reply);
        QFETCH(QString, message);
        StubServer server;
        const FetchResult result = fetchOne(server.script("/", {{reply}}));
        QTEST(ending(result), "ending");
        VERIFY_CONTAINS(result.message, message);
        QVERIFY(!result.header("location").contains("secret"));
    }

    void aBadBodyDoesNotHoldUpTheHop_data()
    {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<bool>("thenClose");
        QTest::newRow("stalled") << redirect(302, "/end").bytes.chopped(2) << false;
        QTest::newRow("cut") << redirect(302, "/end").bytes.chopped(2) << true;
        QTest::newRow("unframed") << QByteArray("HTTP/1.1 302 Found\r\nLocation: /end\r\n\r\n") << false;
        QTest::newRow("huge") << response(302, QByteArray(2'000'000, 'x'), "Location: /end\r\n").bytes
                              << false;
    }
    void aBadBodyDoesNotHoldUpTheHop()
    {
        QFETCH(QByteArray, reply);
        QFETCH(bool, thenClose);
        StubServer server;
        QCOMPARE(fetchOne(server.script("/", {{reply, thenClose}})).body, "/end");
    }

    void aLoopNeedsThreeVisitsAndIsNotBlamedOnTheServerIfQtCausedIt()
    {
        StubServer server;
        const auto results = fetchAll({server.script("/loop", {redirect(302, "/loop")}),
                                       server.script("/twice", {redirect(302, "/twice"), response(200)}),
                                       server.script("/~me", {redirect(301, "/%7Eme")}),
                                       server.script("/%C3%A9", {redirect(301, "/%c3%a9")}),
                                       server.script("/hyphen", {redirect(301, "http://a-.test/")})})
                                 .results;
        QCOMPARE(blames(results),
                 QStringList({"broken loop", "redirected"}) + QStringList(3, "unsure unreadable"));
        QCOMPARE(server.requests("/loop").size(), 2);
    }

    void aCookieForAnotherPathIsProgress()
    {
        StubServer server;
        server.script("/sso/x", {redirect(302, "/a", "Set-Cookie: s=1; Path=/sso\r\n"), response(200)});
        QCOMPARE(ending(fetchOne(server.script("/a", {redirect(302, "/sso/x")}))), "response 200");
    }

    void cookiesLastForOneRow()
    {
        StubServer server(2);
        server.handle("/gate", [&](const Request &request) {
            return request.headers.value("cookie") == "a=1; b=2"
                       ? redirect(302, server.url("/elsewhere", 1).toUtf8())
                       : redirect(302, "/gate", "Set-Cookie: a=1\r\nSet-Cookie: b=2; Path=/\r\n");
        });
        const auto results =
            fetchAll({server.url("/gate"), server.url("/gate"), server.url("/after")}, withConcurrency(1))
                .results;
        QCOMPARE(endings(results), QStringList(3, "response 200"));
        QCOMPARE(results[1].redirects.size(), 2);
        QVERIFY(!server.requests("/after").at(0).headers.contains("cookie"));
        QVERIFY(!server.requests("/elsewhere").at(0).headers.contains("cookie"));
    }

    void aSecureCookieIsSentBackOnLoopback()
    {
        StubServer server;
        server.handle("/", [](const Request &request) {
            return request.headers.contains("cookie") ? response(200)
                                                      : redirect(302, "/", "Set-Cookie: a=1; Secure\r\n");
        });
        QCOMPARE(blame(fetchOne(server.url())), "redirected");
    }
};

BATCHFETCH_TEST(RedirectsTest)
#include "tst_redirects.moc"
