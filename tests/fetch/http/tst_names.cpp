#include "fetch/http/mappings.h"
#include "stub_machine.h"
#include "stub_server.h"
#include "system/network.h"

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

namespace {

QStringList numberedHosts(const QString &url, const QString &start, int count)
{
    QStringList urls;
    for (int i = 0; i < count; ++i)
        urls.append(renamed(url, start + QString::number(i) + ".test"));
    return urls;
}

} // namespace

class NamesTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void onlyANameThatDoesNotExistIsBroken()
    {
        const StubServer server;
        StubbedFetch f;
        f.options.timeout = 1s;
        f.options.retries = 1;
        const auto results =
            f.fetch({renamed(server.url(), "good.test"), renamed(server.url(), "gone.test"),
                     renamed(server.url(), "fail.test"), renamed(server.url(), "silent.test")});
        QCOMPARE(blames(results),
                 QStringList({"ok", "broken no-such-name", "unsure dns-failure", "unsure dns-failure"}));
        QCOMPARE(endings(results), QStringList({"response 200", "dns", "dns", "timeout"}));
        QCOMPARE(f.machine->asked().count("gone.test"), 1);
        QCOMPARE(f.machine->asked().count("fail.test"), 2);
    }

    void theSystemKnowsLocalhost()
    {
        const StubServer server;
        const FetchResult result = fetchOne(renamed(server.url(), "localhost"));
        QCOMPARE(result.address, "127.0.0.1");
        QVERIFY(result.dnsTime.has_value());
        QVERIFY(!fetchOne(server.url()).dnsTime.has_value());
    }

    void theIpAddressDoesNotReplaceTheName()
    {
        StubServer server;
        const QString other = renamed(server.url("/end"), "b.test");
        server.script("/", {redirect(302, "/own", "Set-Cookie: a=1\r\n")});
        server.script("/own", {redirect(302, other.toUtf8())});
        StubbedFetch f;
        f.options.credentials = "me:secret";
        const FetchResult result = f.fetch({renamed(server.url(), "a.test")}).at(0);
        QCOMPARE(result.finalUrl, other);
        QCOMPARE(result.address, "127.0.0.1");
        const auto own = server.requests("/own").at(0).headers;
        const auto end = server.requests("/end").at(0).headers;
        QCOMPARE(own["host"], "a.test:" + QByteArray::number(server.port()));
        QVERIFY(own.contains("cookie") && own.contains("authorization"));
        QVERIFY(!end.contains("cookie") && !end.contains("authorization"));
        VERIFY_CONTAINS(f.fetch({renamed(refusedUrl(), "a.test")}).at(0).message, " of a.test.");
    }

    void hangingLookupsDelayNoOtherRow()
    {
        const StubServer server;
        StubbedFetch f;
        f.start(numberedHosts(server.url(), "silent", 300) + numberedHosts(server.url(), "good", 20));
        QTRY_COMPARE_WITH_TIMEOUT(f.done, 20, 20'000);
        QCOMPARE(server.requests().size(), 20);
        QTRY_COMPARE(f.fetcher.waitingFor(), "looking up names");
        f.fetcher.cancel();
        QCOMPARE(blames(f.results()), QStringList(300, "unchecked stopped") + QStringList(20, "ok"));
    }

    void hangingLookupsAfterRedirectsDelayNoOtherRow()
    {
        StubServer server;
        server.handle("/to/", [&](const Request &request) {
            return redirect(301, renamed(server.url(), request.target.mid(4)).toUtf8());
        });
        StubbedFetch f;
        f.options.concurrency = 64;
        f.start(server.urls("/to/silent", 60) + server.urls("/to/good", 10));
        QTRY_COMPARE_WITH_TIMEOUT(f.done, 10, 20'000);
        f.fetcher.cancel();
        QCOMPARE(blames(f.results()).last(10), QStringList(10, "redirected"));
    }

    void oneAtATimeIsInInputOrder()
    {
        const StubServer server;
        StubbedFetch f;
        f.options.concurrency = 1;
        f.options.timeout = 1s;
        const auto results = f.fetch({renamed(server.url(), "silent.test"), server.url()});
        QVERIFY(results[0].startedAt <= results[1].startedAt);
    }

    void namesAreAskedOnceAndABoundedWayAhead()
    {
        StubServer server;
        StubbedFetch f;
        f.options.concurrency = 4;
        const QStringList urls = numberedHosts(server.url("/hold"), "good", 300);
        f.start(urls + urls);
        QTRY_VERIFY(server.active() == 4 && f.machine->asked().size() >= 64);
        QVERIFY(f.machine->asked().size() <= 68);
        server.release();
        QCOMPARE(blames(f.results()), QStringList(600, "ok"));
        QCOMPARE(f.machine->asked().size(), 300);
    }

    void theNextAddressIsTriedAfterARefusal()
    {
        const StubServer server;
        StubbedFetch f;
        for (const FetchResult &result : f.fetch(QStringList(3, renamed(server.url(), "two.test")))) {
            QCOMPARE(result.address, "127.0.0.1");
            QCOMPARE(result.attempts, 1);
        }
        QCOMPARE(blames(f.fetch({renamed(refusedUrl(), "two.test")})), QStringList{"broken refused"});
    }

    void mappingsAreReadAsCurlReadsThem_data()
    {
        QTest::addColumn<QString>("resolve");
        QTest::addColumn<QString>("connectTo");
        QTest::addColumn<QString>("destination");
        const auto row = [](const char *resolve, const char *connectTo, const char *destination) {
            QTest::addRow("%s / %s", resolve, connectTo) << resolve << connectTo << destination;
        };
        row("A.test:443:192.0.2.1,[2001:db8::1]", "", "192.0.2.1 2001:db8::1 443");
        row("a.test:80:192.0.2.1", "", "none");
        row("a.test:443:192.0.2.1 *:443:192.0.2.2", "", "192.0.2.1 443");
        row("*:443:192.0.2.2", "", "192.0.2.2 443");
        row("", "a.test:443:b.test:8443", "b.test 8443");
        row("", "::b.test: a.test:443:c.test:1", "b.test 443");
        row("", "a.test:::8443", "a.test 8443");
        row("", "*:443:b.test:", "b.test 443");
        row("", ":443:[::1]:1", "::1 1");
        row("", "b.test::c.test:", "none");
        row("b.test:1:192.0.2.1", "a.test:443:b.test:1", "192.0.2.1 1");
    }
    void mappingsAreReadAsCurlReadsThem()
    {
        QFETCH(QString, resolve);
        QFETCH(QString, connectTo);
        const auto found =
            Mappings(resolve.split(' '), connectTo.split(' ')).apply(*parseUrl(u"https://a.test/"));
        QStringList parts{found ? found->name : "none"};
        if (found) {
            for (const QHostAddress &address : found->addresses)
                parts.append(address.toString());
            parts.append(QString::number(found->port));
        }
        QTEST(parts.join(' ').trimmed(), "destination");
    }

    void aMalformedMappingIsRefused()
    {
        for (const char *text :
             {"", "a.test:192.0.2.1", "a.test:443", "a.test:443:b.test", "a.test:0:192.0.2.1",
              "a.test:443:192.0.2.1,", "a.test:443:127.1", "https://a.test:443:192.0.2.1"})
            QVERIFY2(!Mapping::parseResolve(text), text);
        for (const char *text :
             {"", "a.test:443:b.test", "a.test:x:b.test:1", "a.test:1:b.test:70000", "a:1:b:2:3"})
            QVERIFY2(!Mapping::parseConnectTo(text), text);
        FetchOptions options;
        options.connectTo = {"a.test"};
        QCOMPARE(fetchAll({refusedUrl()}, options).refusal->reason, Refusal::Reason::InvalidOption);
    }

    void mappingsApplyToEveryHopAndBypassTheProxy()
    {
        StubServer staging;
        const StubServer proxy;
        staging.script("/old", {redirect(301, "http://www.gone.test/new")});
        StubbedFetch f;
        f.options.proxy = {QNetworkProxy::HttpProxy, "127.0.0.1", proxy.port()};
        f.options.connectTo = {QString("gone.test:80:127.0.0.1:%1").arg(staging.port()),
                               QString("www.gone.test:80:staging.test:%1").arg(staging.port())};
        f.options.resolve = {"typo.test:80:127.0.0.1"};
        f.options.authHosts = {"other.test"};
        QCOMPARE(f.fetch({"http://gone.test/old"}).at(0).finalUrl, "http://www.gone.test/new");
        QCOMPARE(staging.requests("/new").at(0).headers["host"], "www.gone.test");
        QCOMPARE(f.machine->asked(), QStringList{"staging.test"});
        QCOMPARE(proxy.connectionsMade(), 0);
        QCOMPARE(f.notices.size(), 2);
        VERIFY_CONTAINS(f.notices[0], "typo.test:80");
        VERIFY_CONTAINS(f.notices[1], "other.test");
    }

    void aMistypedTargetIsNotTheLinksFault()
    {
        StubbedFetch f;
        f.options.connectTo = {"::gone.test:"};
        const FetchResult result = f.fetch({"http://a.test/"}).at(0);
        QCOMPARE(blame(result), "unsure dns-failure");
        VERIFY_CONTAINS(result.message, "gone.test does not exist. This host is mapped elsewhere");
    }

    void aProxyLooksNamesUpItself()
    {
        const StubServer proxy;
        StubbedFetch f;
        f.options.proxy = {QNetworkProxy::HttpProxy, "127.0.0.1", proxy.port()};
        const FetchResult result = f.fetch({"http://gone.test/"}).at(0);
        QCOMPARE(result.body, "http://gone.test/");
        QCOMPARE(result.address, "");
        QCOMPARE(f.machine->asked(), QStringList());
    }

    void aMissingNameNeedsANameServerToSaySo()
    {
        struct Unplugged : Machine {
            bool hasRoute(const QHostAddress & /*address*/, quint16 /*port*/) const override { return false; }
        };
        if (!nameServers())
            QSKIP("This system does not report its name servers.");
        // A resolver refuses so long a label without asking anybody.
        QCOMPARE(Unplugged().lookUp(QString(70, 'x') + ".invalid").status, Lookup::Status::Offline);
    }
};

BATCHFETCH_TEST(NamesTest)
#include "tst_names.moc"
