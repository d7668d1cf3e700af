#include "checks.h"
#include "fetch/http/timeouts.h"
#include "stub_server.h"

using namespace batchfetch;
using namespace batchfetch::test;

class RequestsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void defaultHeadersIdentifyBatchFetch()
    {
        StubServer server;
        FetchOptions options;
        options.headers = {{"Accept-Encoding", ""}, {"User-Agent", ""}};
        fetchOne(server.url(), options);
        auto headers = server.requests().at(0).headers;
        headers.remove("host");
        headers.remove("connection");
        const QMap<QByteArray, QByteArray> expected{{"accept", "*/*"},
                                                    {"accept-encoding", "gzip, deflate"},
                                                    {"accept-language", "*"},
                                                    {"user-agent", "BatchFetch/" BATCHFETCH_VERSION}};
        QCOMPARE(headers, expected);
    }

    void finalUrlIsWhatWasSent_data()
    {
        QTest::addColumn<QString>("path");
        for (const char *path :
             {"/a%2fb/%7E?x=%c3%a9", "/a//b", "//a//b", "/a/b/..", "/ż ó?|{}", "/100%?a=%20", "/?", "/a[1]"})
            QTest::newRow(path) << path;
    }
    void finalUrlIsWhatWasSent()
    {
        QFETCH(QString, path);
        StubServer server;
        const FetchResult result = fetchOne(server.url(path));
        QCOMPARE(result.finalUrl, server.url(server.requests().at(0).target));
    }

    void headIsConfirmedByGet()
    {
        StubServer server;
        server.script("/picky", {response(405), response(200, "body")});
        FetchOptions options;
        options.head = true;
        const auto results = fetchAll({server.url("/plain"), server.url("/picky")}, options).results;
        QCOMPARE(endings(results), QStringList(2, "response 200"));
        QCOMPARE(results[0].bytes, 0);
        QCOMPARE(results[1].firstStatus, 200);
        QCOMPARE(results[1].attempts, 1);
        QCOMPARE(server.requests("/plain").size(), 1);
        QCOMPARE(server.requests("/picky").at(0).method, "HEAD");
        QCOMPARE(server.requests("/picky").at(1).method, "GET");
    }

    void credentialsInAUrlLastForOneRow()
    {
        StubServer server;
        server.handle("/", [](const Request &request) {
            return request.headers.value("authorization") == "Basic " + QByteArray("me:secret").toBase64()
                       ? response(200)
                       : response(401, {}, "WWW-Authenticate: Basic realm=\"x\"\r\n");
        });
        const auto results =
            fetchAll({server.url().replace("//", "//me:secret@"), server.url()}, withConcurrency(1)).results;
        QCOMPARE(endings(results), QStringList({"response 200", "response 401"}));
        QCOMPARE(results[0].url, server.url().replace("//", "//me:***@"));
        QCOMPARE(results[0].finalUrl, server.url());
    }

    void secretsGoOnlyToTheNamedHostAndItsOrigin()
    {
        StubServer server(2);
        server.script("/start", {redirect(302, "/same")});
        server.script("/same", {redirect(302, server.url("/elsewhere", 1).toUtf8())});
        const QStringList urls{server.url("/start"), server.url("/other", 1)};
        FetchOptions options;
        options.credentials = "me:secret";
        options.headers = {{"X-Key", "1"}, {"x-key", "2"}};
        QCOMPARE(fetchAll(urls, options).refusal->reason, Refusal::Reason::CredentialsNeedHost);
        QCOMPARE(server.connectionsMade(), 0);

        options.authHosts = {server.url()};
        QCOMPARE(endings(fetchAll(urls, options).results), QStringList(2, "response 200"));
        QCOMPARE(server.requests().size(), 4);
        for (const Request &request : server.requests()) {
            const bool trusted = request.target == "/start" || request.target == "/same";
            QCOMPARE(request.headers.contains("authorization"), trusted);
            QCOMPARE(request.headers.value("x-key"), trusted ? "1, 2" : "");
        }
    }

    void aHeaderStaysOneHeader()
    {
        StubServer server;
        FetchOptions options;
        for (const Header &header : {Header{"X-A", "1\r\nX-B: 2"}, Header{"X A", "1"}, Header{"", "1"}}) {
            options.headers = {header};
            QVERIFY(fetchAll({server.url()}, options).refusal);
        }
        QCOMPARE(server.connectionsMade(), 0);
    }

    void qtsTransferTimeoutEndsASilentServerUnlessItIsHeld()
    {
        const StubServer server;
        QNetworkAccessManager manager;
        manager.setProxy(QNetworkProxy::NoProxy);
        const auto get = [&](int milliseconds, TransferTimeout &timeout) {
            QNetworkRequest request{QUrl(server.url("/hold"))};
            request.setTransferTimeout(milliseconds);
            QNetworkReply *reply = manager.get(request);
            timeout.follow(*reply);
            return reply;
        };
        TransferTimeout held;
        TransferTimeout later;
        const QNetworkReply *first = get(50, held);
        held.hold();
        const QNetworkReply *second = get(200, later);
        QTRY_VERIFY(second->isFinished());
        QVERIFY(later.hasEnded(*second) && !first->isFinished());
        held.release();
        QTRY_VERIFY(first->isFinished());
        QVERIFY(held.hasEnded(*first));
    }
};

BATCHFETCH_TEST(RequestsTest)
#include "tst_requests.moc"

#include <QNetworkAccessManager>
