#include "checks.h"
#include "compressed.h"
#include "fetch/http/inflater.h"
#include "stub_server.h"

using namespace batchfetch;
using namespace batchfetch::test;

class ResponsesTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void bodiesAreDecoded_data()
    {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("gzip") << encoded("GZip", packed(longPage())) << longPage();
        QTest::newRow("x-gzip") << encoded("x-gzip", packed(longPage())) << longPage();
        QTest::newRow("no trailer") << encoded("gzip", packed(longPage()).chopped(8)) << longPage();
        QTest::newRow("half a trailer") << encoded("gzip", packed(longPage()).chopped(4)) << longPage();
        QTest::newRow("deflate") << encoded("deflate", packed(longPage(), Zlib)) << longPage();
        QTest::newRow("raw deflate") << encoded("deflate", packed(longPage(), Raw)) << longPage();
        QTest::newRow("twice") << encoded("deflate, gzip", packed(packed(longPage(), Zlib))) << longPage();
        QTest::newRow("two members") << encoded("gzip", packed("one") + packed("two"))
                                     << QByteArray("onetwo");
        QTest::newRow("junk after it") << encoded("gzip", packed("one") + "\r\n\r\n") << QByteArray("one");
        QTest::newRow("empty") << encoded("gzip", {}) << QByteArray();
        QTest::newRow("unknown") << encoded("utf-8", "as is") << QByteArray("as is");
        QTest::newRow("until close") << QByteArray("HTTP/1.0 200 OK\nServer: old\n\nall")
                                     << QByteArray("all");
        QTest::newRow("gzip as a transfer coding")
            << "HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip\r\n\r\n" + packed("one") << QByteArray("one");
        QTest::newRow("after 100") << "HTTP/1.1 100 Continue\r\n\r\n" + response(200, "x").bytes
                                   << QByteArray("x");
    }
    void bodiesAreDecoded()
    {
        QFETCH(QByteArray, reply);
        StubServer server;
        const FetchResult result = fetchOne(server.script("/", {raw(reply)}));
        QCOMPARE(ending(result), "response 200");
        QTEST(result.body, "body");
        QCOMPARE(result.bytes, result.body.size());
    }

    void inflatingWorksAByteAtATime()
    {
        const QByteArray input = packed(longPage()) + packed("end");
        Inflater inflater(true);
        QByteArray output;
        for (const char &byte : input)
            QVERIFY(inflater.feed({&byte, 1}, [&](QByteArrayView data) {
                return !output.append(data).isNull() || data.isEmpty();
            }));
        QVERIFY(inflater.isComplete());
        QCOMPARE(output, longPage() + "end");
    }

    void aFaultIsNamedAndStaysInItsRow_data()
    {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<QString>("ending");
        const auto row = [](const char *name, const QByteArray &reply, const char *ending) {
            QTest::newRow(name) << reply << ending;
        };
        QByteArray badChecksum = packed(longPage());
        badChecksum[badChecksum.size() - 6] = char(~badChecksum.at(badChecksum.size() - 6));
        row("short", response(404, "whole").bytes.chopped(1), "incomplete 404");
        row("cut chunks", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n",
            "incomplete 200");
        row("cut gzip", encoded("gzip", packed(longPage())).chopped(100), "incomplete 200");
        row("cut gzip, whole frame", encoded("gzip", packed(longPage()).chopped(9)), "incomplete 200");
        row("bad checksum", encoded("gzip", badChecksum), "incomplete 200");
        row("cut transfer coding",
            "HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip\r\n\r\n" + packed(longPage()).chopped(9),
            "incomplete 200");
        row("empty and chunked",
            "HTTP/1.1 200 OK\r\nContent-Length: 0\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhel",
            "protocol 200");
        row("not gzip", encoded("gzip", "plain text"), "incomplete 200");
        row("401 with a bad body", encoded("gzip", "plain text", 401), "response 401");
        row("407", response(407, "x", "Proxy-Authenticate: Basic realm=\"x\"\r\n").bytes, "response 407");
        row("no answer", "", "connection");
        row("not HTTP", "SSH-2.0-Something\r\n", "connection");
        row("101", "HTTP/1.1 101 Switching\r\nUpgrade: x\r\n\r\n", "protocol 101");
        row("999", response(999).bytes, "response 999");
    }
    void aFaultIsNamedAndStaysInItsRow()
    {
        QFETCH(QByteArray, reply);
        StubServer server;
        const auto results =
            fetchAll({server.script("/bad", {raw(reply)}), server.url("/next")}, withConcurrency(1)).results;
        QTEST(ending(results[0]), "ending");
        QCOMPARE(results[0].message.isEmpty(), results[0].outcome == Outcome::Response);
        QCOMPARE(results[1].body, "/next");
    }

    /// With an unbuffered socket, Qt reports about one in ten of these as complete.
    void aTruncatedBodyIsNeverReportedAsComplete()
    {
        StubServer server;
        const QString url =
            server.script("/", {raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n")});
        QCOMPARE(endings(fetchAll(QStringList(100, url), withConcurrency(2)).results),
                 QStringList(100, "incomplete 200"));
    }

    void earlyHintsNeverReachTheNextRow()
    {
        StubServer server;
        const QByteArray hints = "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n";
        server.script("/hints", {{hints + response(200, "late").bytes}});
        const auto results =
            fetchAll({server.url("/hints"), server.url("/next")}, withConcurrency(1)).results;
        QVERIFY2(ending(results[0]) == "protocol 103" || results[0].body == "late",
                 qPrintable(ending(results[0])));
        QCOMPARE(results[1].body, "/next");
    }

    void droppedHeadersAreReported()
    {
        StubServer server;
        const FetchResult result =
            fetchOne(server.script("/", {raw(redirect(301, "/x", "Bad Name: v\r\n").bytes)}));
        QCOMPARE(ending(result), "protocol 301");
        VERIFY_CONTAINS(result.message, "missing or unreadable");
    }

    void eachFaultHasItsCause_data()
    {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<QString>("blame");
        const auto row = [](const char *name, const QByteArray &reply, const char *blame) {
            QTest::newRow(name) << reply << blame;
        };
        row("404", response(404).bytes, "broken status");
        row("429", response(429).bytes, "unsure rate-limited");
        row("cut 429", response(429, "whole").bytes.chopped(1), "unsure rate-limited");
        row("cut 403", response(403, "whole").bytes.chopped(1), "unsure status");
        row("cut 200", response(200, "whole").bytes.chopped(1), "broken cut-body");
        row("not gzip", encoded("gzip", "plain text"), "broken corrupt-body");
        row("challenge", response(404, {}, "CF-Mitigated: challenge\r\n").bytes, "unsure challenge");
        row("challenge as 202", response(202, {}, "x-amzn-waf-action: captcha\r\n").bytes,
            "unsure challenge");
        row("no answer", "", "broken reset");
        row("vercel", response(429, {}, "X-Vercel-Mitigated: challenge\r\n").bytes, "unsure challenge");
        row("405", response(405).bytes, "unsure status");
        row("511", response(511).bytes, "unchecked status");
        row("dropped headers", response(200, "x", "Bad Name: v\r\n").bytes, "unsure unreadable");
        for (const char *app : {"editor://open/file", "mailto:me@x.test", "ms-word:ofe"})
            row(app, redirect(302, app).bytes, "unsure to-app");
        for (const char *bad :
             {"file:///etc/hosts", "data:,x", "JavaScript:go()", "htp://x.test/", "localhost:80/a"})
            row(bad, redirect(302, bad).bytes, "broken bad-location");
    }
    void eachFaultHasItsCause()
    {
        QFETCH(QByteArray, reply);
        StubServer server;
        QTEST(blame(fetchOne(server.script("/", {raw(reply)}))), "blame");
    }

    void aBodyWhoseHeadersWereDroppedIsNotWaitedFor()
    {
        StubServer server;
        const FetchResult result = fetchOne(server.script("/", {response(200, "x", "Bad Name: v\r\n")}));
        QCOMPARE(ending(result), "protocol 200");
        QCOMPARE(blame(result), "unsure unreadable");
    }

    void aDroppedHeadIsConfirmedWithGet()
    {
        StubServer server;
        server.handle(
            "/", [](const Request &request) { return request.method == "HEAD" ? raw({}) : response(200); });
        FetchOptions options;
        options.head = true;
        QCOMPARE(blame(fetchOne(server.url(), options)), "ok");
    }

    void headersAreLowerCaseAndCookiesApart()
    {
        StubServer server;
        const auto url = server.script("/", {response(200, {}, "Set-Cookie: a=1\r\nSet-Cookie: b=2\r\n")});
        QCOMPARE(fetchOne(url).headers,
                 QList<Header>({{"content-length", "0"}, {"set-cookie", "a=1"}, {"set-cookie", "b=2"}}));
    }

    void theCapCountsDecodedBytes()
    {
        StubServer server;
        FetchOptions options;
        options.maxBytes = 1000;
        options.keptBodyBytes = 10;
        const auto results =
            fetchAll({server.script("/bomb", {{encoded("gzip", packed(QByteArray(20'000'000, 'x')))}}),
                      server.script("/exact", {response(200, QByteArray(1000, 'x'))})},
                     options)
                .results;
        QCOMPARE(endings(results), QStringList(2, "response 200"));
        QVERIFY(results[0].truncated);
        QVERIFY(!results[1].truncated);
        QCOMPARE(results[0].bytes, 1000);
        QCOMPARE(results[0].body.size(), 10);
    }

    void nestedCompressionCannotHoldThePool()
    {
        StubServer server;
        FetchOptions options;
        options.maxBytes = 0;
        options.keptBodyBytes = 0;
        const auto nested = [&](int megabytes) {
            const QByteArray body = packed(packed(QByteArray(1'000'000, 'x')).repeated(megabytes));
            return fetchOne(server.script("/", {{encoded("gzip, gzip", body)}}), options);
        };
        const FetchResult modest = nested(10);
        QCOMPARE(ending(modest), "response 200");
        QCOMPARE(modest.bytes, 10'000'000);

        // Decoding stops part of the way through, and not only after all the work is done.
        const FetchResult bomb = nested(1000);
        QCOMPARE(ending(bomb), "incomplete 200");
        QVERIFY2(bomb.bytes > 100'000'000 && bomb.bytes < 300'000'000,
                 qPrintable(QString::number(bomb.bytes)));
    }

    void aRefusalOfAUrlThatQtRespelledIsNotTheLinksFault()
    {
        StubServer server;
        server.handle("/", [](const Request &request) {
            return response(request.target.startsWith("/busy") ? 429 : 404);
        });
        QStringList urls;
        for (const char *path :
             {"/a%7Eb", "/a?x=%2f", "/a?x={1}", "/a?off=10%", "/busy%7E", "/a%2Fb", "/{id}", "/é b"})
            urls.append(server.url(path));
        const auto results = fetchAll(urls).results;
        QCOMPARE(blames(results), QStringList(4, "unsure unreadable") + QStringList{"unsure rate-limited"} +
                                      QStringList(3, "broken status"));
        QCOMPARE(ending(results[0]), "response 404");
    }

    void aLoginWhoseBodyIsCutIsStillALogin()
    {
        StubServer server;
        server.handle("/", [](const Request &request) {
            return raw(response(401, "whole").bytes.chopped(request.method == "HEAD" ? 5 : 1));
        });
        const FetchResult result = fetchOne(server.url());
        QCOMPARE(ending(result), "response 401");
        QCOMPARE(blame(result), "unsure status");
    }
};

BATCHFETCH_TEST(ResponsesTest)
#include "tst_responses.moc"
