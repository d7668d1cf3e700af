#include "fetch/http/request_plan.h"
#include "stub_machine.h"
#include "stub_server.h"

#include <QScopeGuard>
#include <QTcpServer>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

/// Where a request may go, and what it may carry there.
class DestinationsTest : public TestCase {
    Q_OBJECT

    static QString mapping(const QString &from, quint16 port)
    {
        return from + ":127.0.0.1:" + QString::number(port);
    }

private Q_SLOTS:
    void anyHeaderButAHarmlessOneNeedsItsHosts()
    {
        StubServer server(2);
        const QStringList urls{server.url("/a"), server.url("/b", 1)};
        FetchOptions options;
        options.headers = {{"Accept-Language", "de"}, {"referer", "x"}};
        QVERIFY(!fetchAll(urls, options).refusal);
        options.headers = {{"X-Preview", "k"}};
        QCOMPARE(fetchAll(urls, options).refusal.value().reason, Refusal::Reason::CredentialsNeedHost);
        options.authHosts = {"*"};
        QVERIFY(!fetchAll(urls, options).refusal);
        QCOMPARE(server.requests("/b").last().headers["x-preview"], "k");
    }

    void aRowFromASitemapGetsSecretsOnlyAtANamedOrigin()
    {
        const auto allowed = [](const QStringList &authHosts, const QString &sitemap) {
            const SecretScope scope(authHosts, {sitemap});
            QStringList urls{"https://a.test", "http://a.test", "https://a.test:8443", "https://b.test",
                             "http://b.test"};
            urls.removeIf([&](const QString &url) {
                return !scope.allowsSecrets(*parseUrl(url), {.isFromUser = false});
            });
            return urls.join(' ');
        };
        QCOMPARE(allowed({}, "https://a.test/map"), "https://a.test");
        QCOMPARE(allowed({}, "http://a.test/map"), "https://a.test http://a.test");
        QCOMPARE(allowed({"a.test", "b.test"}, "https://a.test/map"), "https://a.test https://b.test");
        QCOMPARE(allowed({"http://b.test"}, "https://a.test/map"), "http://b.test");
        QCOMPARE(allowed({"https://b.test"}, "http://a.test/map"), "https://b.test");
        QCOMPARE(allowed({"*"}, "https://a.test/map").count(' '), 4);
    }

    void aMappedSiteIsNeverReachedLive()
    {
        StubServer staging;
        const StubServer live;
        StubbedFetch f;
        f.options.connectTo = {mapping("www.site.test:80", staging.port())};
        QStringList urls;
        for (const QByteArray host : {"www.site.test", "site.test", "other.test"}) {
            staging.script('/' + host, {redirect(301, renamed(live.url(), host).toUtf8())});
            urls.append("http://www.site.test/" + host);
        }
        const auto results = f.fetch(urls + QStringList{"http://site.test/"});
        QCOMPARE(blames(results), QStringList({"unchecked unmapped", "unchecked unmapped", "redirected",
                                               "unchecked unmapped"}));
        QCOMPARE(live.requests().size(), 1);
        VERIFY_CONTAINS(results[0].message, QString("“www.site.test:%1:127.0.0.1:PORT”").arg(live.port()));
        VERIFY_CONTAINS(results[3].message, "“" + mapping("site.test:80", staging.port()) + "”");

        f.options.connectTo.clear();
        f.options.resolve = {"*:1:127.0.0.1"};
        QCOMPARE(blames(f.fetch({renamed(live.url(), "any.test")})), QStringList{"unchecked unmapped"});
    }

    /// A name behind a proxy counts as public, which is how a test on loopback gets a public server.
    void aPublicServerCannotLeadToAPrivateAddress()
    {
        StubServer proxy;
        StubServer inside;
        qputenv("http_proxy", proxy.url("").toUtf8());
        qputenv("no_proxy", "inside.test");
        const auto restore = qScopeGuard([] {
            qunsetenv("http_proxy");
            qunsetenv("no_proxy");
        });
        const QStringList targets{inside.url(), renamed(inside.url(), "inside.test"), "http://10.0.0.1/",
                                  "http://[::ffff:10.0.0.1]/"};
        QStringList urls;
        for (const QString &target : targets) {
            urls.append("http://public.test/" + QString::number(urls.size()));
            proxy.script(urls.last().toUtf8(), {redirect(302, target.toUtf8())});
        }
        StubbedFetch f;
        f.options.proxy = {};
        f.options.proxyFromEnvironment = true;
        QCOMPARE(blames(f.fetch(urls)), QStringList(4, "unsure private-address"));
        QCOMPARE(inside.connectionsMade(), 0);
        QCOMPARE(blames(f.fetch({inside.script("/own", {redirect(302, targets[1].toUtf8())}),
                                 inside.script("/out", {redirect(302, urls[0].toUtf8())})})),
                 QStringList({"redirected", "unsure private-address"}));

        f.options.resolve = {QString("inside.test:%1:127.0.0.1").arg(inside.port())};
        QCOMPARE(blames(f.fetch({urls[1]})), QStringList{"redirected"});
        f.options.allowPrivate = true;
        QCOMPARE(blames(f.fetch({urls[0]})), QStringList{"redirected"});
    }

    void aBlockedNameDoesNotReachThisComputer()
    {
        const StubServer server;
        QCOMPARE(blames(StubbedFetch().fetch({renamed(server.url(), "blocked.test")})),
                 QStringList{"unsure dns-failure"});
        QCOMPARE(server.connectionsMade(), 0);
    }

    void aGatewayErrorMayBeTheProxysOwn()
    {
        StubServer proxy;
        proxy.script("http://a.test/", {response(502)});
        proxy.script("http://b.test/", {response(500)});
        StubbedFetch f;
        f.options.proxy = {QNetworkProxy::HttpProxy, "127.0.0.1", proxy.port()};
        QCOMPARE(blames(f.fetch({"http://a.test/", "http://b.test/"})),
                 QStringList({"unsure status", "broken status"}));
    }

    void aNameWithNoSchemeFallsBackToHttpWithoutSecrets()
    {
        const StubServer plain;
        StubbedFetch f;
        f.options.credentials = "me:hush";
        f.options.headers = {{"X-Key", "hush"}};
        f.options.connectTo = {mapping("old.test:443", closedPort()), mapping("old.test:80", plain.port())};
        auto results = f.fetch({"old.test/a", "https://old.test/a"});
        QCOMPARE(blames(results), QStringList({"ok", "broken refused"}));
        QCOMPARE(results[0].finalUrl, "http://old.test/a");
        VERIFY_CONTAINS(results[0].message, "so http was tried, without the login");
        QVERIFY(!plain.requests().first().headers.contains("authorization") &&
                !plain.requests().first().headers.contains("x-key"));

        f.options.connectTo[1] = mapping("old.test:80", closedPort());
        results = f.fetch({"old.test/a"});
        QCOMPARE(blames(results), QStringList{"broken refused"});
        QCOMPARE(results[0].finalUrl, "https://old.test/a");

        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        f.options.stallTimeout = 4s;
        f.options.connectTo = {mapping("old.test:443", silent.serverPort()),
                               mapping("old.test:80", plain.port())};
        QCOMPARE(blames(f.fetch({"old.test/a"})), QStringList{"ok"});
    }
};

BATCHFETCH_TEST(DestinationsTest)
#include "tst_destinations.moc"
