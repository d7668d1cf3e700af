#include "certificates.h"
#include "checks.h"
#include "stub_machine.h"
#include "stub_server.h"

#include <QProcess>
#include <QSignalSpy>
#include <QTcpServer>
#include <QTcpSocket>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

class TlsTest : public TestCase {
    Q_OBJECT

    Certificates m_certificates;
    FetchOptions m_trustingRoot;
    static constexpr auto namesIssuer = "authorityInfoAccess=caIssuers;URI:http://ca.test/ca.der";

private Q_SLOTS:
    void initTestCase()
    {
        m_certificates.make("root", {});
        m_certificates.make("intermediate", {.issuer = "root"});
        m_trustingRoot.caCertificates = m_certificates.certificate("root");
    }

    void theCauseIsNamed_data()
    {
        QTest::addColumn<QSslConfiguration>("tls");
        QTest::addColumn<QString>("cause");
        const auto row = [&](const char *name, const Certificates::Spec &spec, const char *cause) {
            QTest::newRow(name) << m_certificates.make(name, spec) << cause;
        };
        row("expired", {.issuer = "root", .expires = "20210304000000Z"}, "expired on 2021-03-04");
        row("selfsigned", {}, "self-signed");
        row("misnamed", {.issuer = "root", .altName = "DNS:other.test"},
            "“other.test”, does not match 127.0.0.1");
        row("orphan", {.issuer = "intermediate"}, "missing an intermediate");
        row("odd", {.issuer = "root", .extension = "1.2.3.4=critical,ASN1:NULL"}, "a critical extension");
        row("stale-orphan",
            {.issuer = "intermediate", .expires = "20210304000000Z", .extension = namesIssuer}, "expired");
    }
    void theCauseIsNamed()
    {
        QFETCH(QSslConfiguration, tls);
        QFETCH(QString, cause);
        const StubServer server(1, tls);
        for (const FetchResult &result : fetchAll(server.urls("/", 2), m_trustingRoot).results) {
            QCOMPARE(ending(result), "tls");
            VERIFY_CONTAINS(result.message, cause);
            QCOMPARE(blame(result), "broken certificate");
            QVERIFY(result.certificateExpiry.isValid());
        }
        FetchOptions insecure;
        insecure.insecure = true;
        QCOMPARE(ending(fetchOne(server.url(), insecure)), "response 200");
    }

    void trustDoesNotPassBetweenBatches()
    {
        const StubServer server(1, m_certificates.make("good", {.issuer = "root"}));
        const FetchPool pool(1);
        FetchOptions insecure;
        insecure.insecure = true;
        for (const FetchOptions &lenient : {m_trustingRoot, insecure}) {
            QCOMPARE(endings(fetchAll(pool, {server.url()}, lenient).results), QStringList{"response 200"});
            QCOMPARE(endings(fetchAll(pool, {server.url()}).results), QStringList{"tls"});
        }
    }

    void namesThatShareAnAddressShareNoConnection()
    {
        const StubServer server(1,
                                m_certificates.make("shop", {.issuer = "root", .altName = "DNS:shop.test"}));
        StubbedFetch f;
        f.options.concurrency = 1;
        f.options.caCertificates = m_trustingRoot.caCertificates;
        const QString shop = renamed(server.url(), "shop.test");
        const auto results =
            f.fetch({shop, shop, renamed(server.url(), "blog.test"), renamed(server.url(), "shop.test.")});
        QCOMPARE(blames(results), QStringList({"ok", "ok", "broken certificate", "ok"}));
        QVERIFY(results[0].connectTime > 0ms && results[0].firstByteTime.has_value());
        QVERIFY(results[1].connectTime == 0ms);
        for (const FetchResult &result : results) {
            QCOMPARE(result.certificateExpiry.date(), QDate(2099, 1, 1));
            QCOMPARE(result.certificateIssuer, "root");
        }
    }

    void aSilentAddressIsSkippedAndNotTriedAgain()
    {
        const StubServer server(1, m_certificates.make("two", {.issuer = "root", .altName = "DNS:two.test"}));
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress("127.0.0.2"), server.port()));
        QSignalSpy knocks(&silent, &QTcpServer::newConnection);
        StubbedFetch f;
        f.options.concurrency = 1;
        f.options.caCertificates = m_trustingRoot.caCertificates;
        QCOMPARE(blames(f.fetch(QStringList(3, renamed(server.url(), "two.test")))), QStringList(3, "ok"));
        QCOMPARE(knocks.size(), 1);
    }

    void aRequestForAClientCertificateIsNotBroken_data()
    {
        QTest::addColumn<QString>("version");
        QTest::newRow("TLS 1.2") << "-tls1_2";
        QTest::newRow("TLS 1.3") << "-tls1_3";
    }
    /// Qt's own server would hang up without the alert.
    void aRequestForAClientCertificateIsNotBroken()
    {
        QFETCH(QString, version);
        const QString name = "picky" + version;
        m_certificates.make(name, {.issuer = "root"});
        const QString address = QString("127.0.0.1:%1").arg(closedPort());
        QProcess server;
        const auto stop = qScopeGuard([&] {
            server.kill();
            server.waitForFinished();
        });
        server.start("openssl", {"s_server", "-www", "-accept", address, "-Verify", "1", version, "-cert",
                                 m_certificates.certificateFile(name), "-key", m_certificates.keyFile(name)});
        QTRY_VERIFY(server.peek(1000).contains("ACCEPT"));
        QCOMPARE(blame(fetchOne("https://" + address, m_trustingRoot)), "unsure client-certificate");
    }

    void aPlainPortGetsAHint()
    {
        const StubServer server;
        const FetchResult result = fetchOne(server.url().replace("http:", "https:"));
        QCOMPARE(ending(result), "tls");
        VERIFY_CONTAINS(result.message, "http://");
    }

    void aLaneThatCyclesThroughHostsKeepsItsConnections()
    {
        Certificates certificates;
        const StubServer server(8, certificates.make("server", {}));
        QStringList urls;
        for (const int host : {0, 1, 2, 3, 4, 5, 6, 7, 0})
            urls.append(server.url("/", host));
        FetchOptions options = withConcurrency(1);
        options.insecure = true;
        QCOMPARE(endings(fetchAll(urls, options).results), QStringList(9, "response 200"));
        QCOMPARE(server.connectionsMade(), 8);
    }

    void aStuckHandshakeIsNotReused()
    {
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        FetchOptions options = withConcurrency(1);
        options.timeout = 700ms;
        const auto results =
            fetchAll(QStringList(2, QString("https://127.0.0.1:%1/").arg(silent.serverPort())), options)
                .results;
        QCOMPARE(endings(results), QStringList(2, "timeout"));
        VERIFY_CONTAINS(results[1].message, "Could not connect");
        for (int connection = 0; connection < 2; ++connection) {
            QTRY_VERIFY(silent.hasPendingConnections());
            silent.nextPendingConnection();
        }
    }

    void aChainThatABrowserCanCompleteIsUnsure()
    {
        const StubServer server(
            1, m_certificates.make("findable", {.issuer = "intermediate", .extension = namesIssuer}));
        QCOMPARE(blame(fetchOne(server.url(), m_trustingRoot)), "unsure incomplete-chain");
    }

    void aServerWithoutSecureRenegotiationIsUnsure()
    {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        connect(&server, &QTcpServer::newConnection, this, [&] {
            // A ServerHello of TLS 1.2 with no extensions.
            server.nextPendingConnection()->write(
                QByteArray::fromHex("160303002a020000260303" + QByteArray(64, '1') + "00c02f00"));
        });
        const FetchResult result =
            StubbedFetch().fetch({QString("https://127.0.0.1:%1/").arg(server.serverPort())}).first();
        QCOMPARE(blame(result), "unsure unreadable");
        VERIFY_CONTAINS(result.message, "secure renegotiation");
    }

    void theRootsInSslCertFileAreTrusted()
    {
        const StubServer server(1, m_certificates.make("trusted", {.issuer = "root"}));
        const StubServer stranger(1, m_certificates.make("stranger", {}));
        const QByteArray before = qgetenv("SSL_CERT_FILE");
        qputenv("SSL_CERT_FILE", m_certificates.certificateFile("root").toUtf8());
        const auto results = fetchAll(server.urls("/", 3) << stranger.url()).results;
        qputenv("SSL_CERT_FILE", before);
        QCOMPARE(blames(results), QStringList({"ok", "ok", "ok", "broken certificate"}));
    }

    void aBadCertificateIsNotHiddenByHttp()
    {
        const StubServer secure(1, m_certificates.make("bad", {}));
        const StubServer plain;
        FetchOptions options;
        options.connectTo = {QString("a.test:443:127.0.0.1:%1").arg(secure.port()),
                             QString("a.test:80:127.0.0.1:%1").arg(plain.port())};
        QCOMPARE(blame(fetchOne("a.test", options)), "broken certificate");
        QCOMPARE(plain.connectionsMade(), 0);
    }
};

BATCHFETCH_TEST(TlsTest)
#include "tst_tls.moc"
