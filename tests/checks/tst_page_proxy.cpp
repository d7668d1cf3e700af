#include "checks/browser/page_proxy.h"
#include "stub_machine.h"
#include "stub_server.h"
#include "stub_tunnel.h"

#include <QTcpSocket>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

struct ProxyOfTab {
    explicit ProxyOfTab(Provenance provenance = {}, const FetchOptions &options = {})
        : plan(options), names(lookups, clock, std::chrono::seconds(60)), proxy(plan, names, provenance)
    {
    }

    /// Returns all that the proxy sends until it closes the connection.
    [[nodiscard]] QByteArray ask(const QString &requestLine, QString password = {},
                                 const QByteArray &tunnelled = {}) const
    {
        if (password.isEmpty())
            password = proxy.password();
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, proxy.serverPort());
        socket.write(requestLine.toUtf8() + " HTTP/1.1\r\nProxy-Authorization: Basic " +
                     QString(password + ':' + password).toUtf8().toBase64() + "\r\n\r\n" + tunnelled);
        return QTest::qWaitFor([&] { return socket.state() == QAbstractSocket::UnconnectedState; })
                   ? socket.readAll()
                   : "still open";
    }

    RequestPlan plan;
    LookupThreads lookups{std::make_shared<StubMachine>(), nullptr};
    QElapsedTimer clock = [] {
        QElapsedTimer started;
        started.start();
        return started;
    }();
    DnsCache names;
    PageProxy proxy;
};

} // namespace

class PageProxyTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void onlyItsOwnTabMayUseIt()
    {
        StubServer server;
        const QString url = server.script("/a%2Fb?c", {raw("HTTP/1.1 204 Fine\r\n\r\n")});
        const ProxyOfTab tab;
        QVERIFY(tab.ask("GET " + url, ProxyOfTab().proxy.password()).startsWith("HTTP/1.1 407 "));
        QCOMPARE(server.connectionsMade(), 0);
        QCOMPARE(tab.ask("GET " + renamed(url, "site.test")), "HTTP/1.1 204 Fine\r\n\r\n");
        QVERIFY(!server.requests().first().headers.contains("proxy-authorization"));
    }

    void aPublicPageReachesNoPrivateAddress()
    {
        StubServer server;
        const QString url = server.script("/", {raw("HTTP/1.1 204 Fine\r\n\r\n")});
        const ProxyOfTab tab({.isFromUser = false, .isFromPublicServer = true});
        for (const QString &target : {url, renamed(url, "inside.test")}) {
            QCOMPARE(tab.ask("GET " + target), "");
            QVERIFY(tab.ask("CONNECT " + target.section('/', 2, 2)).startsWith("HTTP/1.1 502 "));
            QCOMPARE(causeName(tab.proxy.failureAt(*parseUrl(target))->cause), "private-address");
        }
        QCOMPARE(server.connectionsMade(), 0);

        FetchOptions allowing;
        allowing.allowPrivate = true;
        QVERIFY(
            ProxyOfTab({.isFromPublicServer = true}, allowing).ask("GET " + url).startsWith("HTTP/1.1 204 "));
    }

    void itGoesThroughTheUsersProxy()
    {
        StubServer server;
        server.script("/", {raw("HTTP/1.1 204 Fine\r\n\r\n")});
        for (const auto type : {QNetworkProxy::HttpProxy, QNetworkProxy::Socks5Proxy}) {
            const StubTunnel tunnel(type, server.port());
            FetchOptions options;
            options.proxy = tunnel.asProxy();
            QCOMPARE(ProxyOfTab({}, options).ask("CONNECT gone.test:443", {}, "GET / HTTP/1.1\r\n\r\n"),
                     "HTTP/1.1 200 Connected\r\n\r\nHTTP/1.1 204 Fine\r\n\r\n");
            QCOMPARE(tunnel.asked, QByteArrayList{"gone.test:443"});
        }
    }

    void itKnowsWhyAServerWasNotReached()
    {
        const ProxyOfTab tab;
        for (const auto &[url, cause] :
             {std::pair(refusedUrl(), "refused"), std::pair(QString("http://gone.test/"), "no-such-name")}) {
            QCOMPARE(tab.ask("GET " + url), "");
            QCOMPARE(causeName(tab.proxy.failureAt(*parseUrl(url))->cause), cause);
        }
    }
};

BATCHFETCH_TEST(PageProxyTest)
#include "tst_page_proxy.moc"
