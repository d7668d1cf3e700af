#include "certificates.h"
#include "checks.h"
#include "stub_server.h"

#include <QTcpServer>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

class TlsTest : public TestCase {
    Q_OBJECT

    Certificates m_certificates;
    FetchOptions m_trustingRoot;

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
    }
    void theCauseIsNamed()
    {
        QFETCH(QSslConfiguration, tls);
        QFETCH(QString, cause);
        const StubServer server(1, tls);
        for (const FetchResult &result : fetchAll(server.urls("/", 2), m_trustingRoot).results) {
            QCOMPARE(ending(result), "tls");
            VERIFY_CONTAINS(result.message, cause);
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

    void aPlainPortGetsAHint()
    {
        const StubServer server;
        const FetchResult result = fetchOne(server.url().replace("http:", "https:"));
        QCOMPARE(ending(result), "tls");
        VERIFY_CONTAINS(result.message, "http://");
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
};

BATCHFETCH_TEST(TlsTest)
#include "tst_tls.moc"
