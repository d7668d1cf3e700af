#include "certificates.h"
#include "checks.h"
#include "fetch/http/failure.h"
#include "fetch/http/proxy_rules.h"
#include "stub_server.h"
#include "stub_tunnel.h"
#include "this_system.h"

#include <batchfetch/batch_fetcher.h>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

/// With an event loop, which the tunnel needs.
FetchResult fetchThrough(const QNetworkProxy &proxy, const QString &url)
{
    FetchOptions options;
    options.proxy = proxy;
    options.insecure = true;
    BatchFetcher fetcher;
    if (fetcher.start({url}, options) || !QTest::qWaitFor([&] { return !fetcher.isRunning(); }, 20'000))
        return {};
    return fetcher.results().at(0);
}

} // namespace

class ProxyTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void plainHttpGoesToTheProxyWithItsCredentials()
    {
        StubServer proxy;
        proxy.handle("http://", [](const Request &request) {
            return request.headers.value("proxy-authorization") == "Basic " + QByteArray("me:p@ss").toBase64()
                       ? response(200, request.target)
                       : response(407, {}, "Proxy-Authenticate: Basic realm=\"x\"\r\n");
        });
        const QString url = refusedUrl();
        QCOMPARE(fetchThrough(*parseProxy(proxy.url().replace("//", "//me:p%40ss@")), url).body, url);
        QCOMPARE(ending(fetchThrough(*parseProxy(proxy.url()), url)), "response 407");
    }

    void httpsIsTunnelled()
    {
        const StubServer server(1, Certificates().make("server", {}));
        StubTunnel tunnel(QNetworkProxy::HttpProxy, server.port());
        tunnel.credentials = "me:secret";
        QNetworkProxy proxy = tunnel.asProxy();
        const FetchResult refused = fetchThrough(proxy, server.url());
        QCOMPARE(ending(refused), "proxy");
        VERIFY_CONTAINS(refused.message, "name and password");

        proxy.setUser("me");
        proxy.setPassword("secret");
        QCOMPARE(ending(fetchThrough(proxy, server.url())), "response 200");
        QCOMPARE(tunnel.asked, QByteArrayList{"127.0.0.1:" + QByteArray::number(server.port())});
        QVERIFY(!server.requests().at(0).headers.contains("proxy-authorization"));

        for (const int refusal : {403, 404, 500, 503}) {
            tunnel.refusal = refusal;
            QCOMPARE(blame(fetchThrough(proxy, server.url())), "unchecked proxy");
        }
    }

    void aTunnelsLoginIsPreemptiveAndUtf8()
    {
        const StubServer server(1, Certificates().make("server", {}));
        StubTunnel tunnel(QNetworkProxy::HttpProxy, server.port());
        tunnel.credentials = "zoë:ż";
        QNetworkProxy proxy = tunnel.asProxy();
        proxy.setUser("zoë");
        proxy.setPassword("ż");
        QCOMPARE(blame(fetchThrough(proxy, server.url())), "ok");
        QCOMPARE(tunnel.challenges, 0);
    }

    void socksResolvesTheNameItself()
    {
        const StubServer server;
        const StubTunnel tunnel(QNetworkProxy::Socks5Proxy, server.port());
        QCOMPARE(fetchThrough(tunnel.asProxy(), "http://localhost:81/page").body, "/page");
        QCOMPARE(tunnel.asked, QByteArrayList{"localhost:81"});
    }

    void aDeadProxyIsNotTheSitesFault_data()
    {
        QTest::addColumn<QString>("proxyScheme");
        QTest::addColumn<QString>("scheme");
        for (const char *proxyScheme : {"http", "socks5"}) {
            for (const char *scheme : {"http", "https"})
                QTest::addRow("%s through %s", scheme, proxyScheme) << proxyScheme << scheme;
        }
    }
    void aDeadProxyIsNotTheSitesFault()
    {
        QFETCH(QString, proxyScheme);
        QFETCH(QString, scheme);
        const StubServer server;
        const auto proxy = parseProxy(refusedUrl().replace("http", proxyScheme));
        QCOMPARE(ending(fetchThrough(*proxy, server.url().replace("http", scheme))), "proxy");
        QCOMPARE(server.connectionsMade(), 0);
    }

    void aProxyThatHangsUpIsNotTheSitesFault()
    {
        StubServer proxy;
        proxy.handle("http://", [](const Request &) { return raw({}); });
        QCOMPARE(blame(fetchThrough(*parseProxy(proxy.url()), refusedUrl())), "unchecked proxy");
    }

    void aNameThatQtCannotResolveIsTheProxys()
    {
        Hop hop;
        hop.url = *parseUrl(u"http://a.test");
        hop.proxy = *parseProxy("proxy.test:3128");
        QCOMPARE(describeFailure(QNetworkReply::HostNotFoundError, {}, hop).outcome, Outcome::Proxy);
    }

    void theEnvironmentIsReadAsCurlReadsIt_data()
    {
        QTest::addColumn<QString>("variables");
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("proxy");
        const auto row = [](const char *variables, const char *url, const char *proxy) {
            QTest::addRow("%s for %s", variables, url) << variables << url << proxy;
        };
        row("http_proxy=p:80", "http://a.test", "p:80");
        row("http_proxy=http://p:443/", "http://a.test", "p:443");
        row("http_proxy=p", "https://a.test", "direct");
        // On Windows, the names of variables have no case.
        row("HTTP_PROXY=p", "http://a.test", isWindows ? "p:1080" : "direct");
        row("HTTPS_PROXY=socks5://p", "https://a.test", "p:1080");
        row("all_proxy=p:1 https_proxy=q:2", "https://a.test", "q:2");
        row("http_proxy=p", "http://localhost", "direct");
        row("http_proxy=p", "http://127.0.0.9", "direct");
        row("http_proxy=p", "http://[::1]", "direct");
        row("http_proxy=p no_proxy=*", "http://a.test", "direct");
        row("http_proxy=p NO_PROXY=x,.A.test", "http://www.a.test", "direct");
        row("http_proxy=p no_proxy=a.test", "http://ba.test", "p:1080");
        row("http_proxy=p no_proxy=192.0.2.0/24", "http://192.0.2.7", "direct");
        row("other=1", "https://office.test/a?secret", "system:8080");
        row("other=1", "http://localhost", "direct");
        row("no_proxy=office.test", "https://office.test", "direct");
        row("http_proxy=p", "https://office.test", "direct");
        row("https_proxy=p", "https://office.test", "p:1080");
        row("http_proxy=ftp://p", "http://a.test", "unusable");
    }
    void theEnvironmentIsReadAsCurlReadsIt()
    {
        QFETCH(QString, variables);
        QFETCH(QString, url);
        QProcessEnvironment environment;
        for (const QString &variable : variables.split(' '))
            environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
        FetchOptions options;
        options.proxyFromEnvironment = true;
        const auto system = [](const QUrl &asked) {
            return asked == QUrl("https://office.test") || asked.host() == "localhost"
                       ? QList{QNetworkProxy(QNetworkProxy::HttpProxy, "system", 8080)}
                       : QList<QNetworkProxy>();
        };
        const auto proxy = ProxyRules(options, environment, system).proxyFor(*parseUrl(url));
        QString chosen = proxy ? "direct" : "unusable";
        if (proxy && proxy->type() != QNetworkProxy::NoProxy)
            chosen = proxy->hostName() + ':' + QString::number(proxy->port());
        QTEST(chosen, "proxy");
    }

    void theApplicationsProxyIsTheDefault()
    {
        QNetworkProxy::setApplicationProxy({QNetworkProxy::HttpProxy, "own.test", 3128});
        QCOMPARE(ProxyRules({}, {}).proxyFor(*parseUrl(u"http://a.test"))->hostName(), "own.test");
        QVERIFY(!applicationGoesDirect(QUrl("http://a.test")));
        QNetworkProxy::setApplicationProxy(QNetworkProxy::NoProxy);
        QVERIFY(applicationGoesDirect(QUrl("http://a.test")));
    }
};

BATCHFETCH_TEST(ProxyTest)
#include "tst_proxy.moc"
