#include "checks.h"
#include "checks/browser/page_load.h"

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

namespace {

/// Sends the events of a tab that shows http://a.test/ at the time 0.
struct LoadedTab {
    LoadedTab() { show("first", "http://a.test/"); }

    void send(const QString &method, const QString &request, QJsonObject event = {})
    {
        event["frameId"] = "main";
        event["requestId"] = event["loaderId"] = request;
        load.take(method, event, now);
    }
    void request(const QString &id, const QString &url, const QString &type, QJsonObject event = {})
    {
        event["type"] = type;
        event["request"] = QJsonObject{{"url", url}};
        send("Network.requestWillBeSent", id, event);
    }
    void show(const QString &id, const QString &url, int status = 200)
    {
        request(id, url, "Document");
        send("Network.responseReceived", id, {{"response", QJsonObject{{"status", status}}}});
        send("Page.frameNavigated", {}, {{"frame", QJsonObject{{"id", "main"}}}});
        send("Page.domContentEventFired", {});
    }
    /// Returns, for example, "http://a.test/ 200 > http://a.test/b 404".
    [[nodiscard]] QString trail() const
    {
        const FetchResult &facts = load.document().facts;
        QStringList hops;
        for (const Redirect &hop :
             facts.redirects + QList{Redirect{facts.finalUrl, facts.status.value_or(0)}})
            hops.append(hop.url + ' ' + QString::number(hop.status));
        return hops.join(" > ");
    }

    PageLoad load{"main"};
    PageLoad::Time now{0};
};

} // namespace

class PageLoadTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void scriptsAndTheHistoryMakeHops()
    {
        LoadedTab tab;
        tab.show("second", "http://a.test/b", 404);
        tab.send("Page.navigatedWithinDocument", {}, {{"url", "http://a.test/b?sort=1"}});
        QCOMPARE(tab.trail(), "http://a.test/ 200 > http://a.test/b 404");
        tab.send("Page.navigatedWithinDocument", {}, {{"url", "http://a.test/login"}});
        QCOMPARE(tab.trail(), "http://a.test/ 200 > http://a.test/b 404 > http://a.test/login 404");
        // A bot check sends its visitor back.
        tab.show("third", "http://a.test/");
        QCOMPARE(tab.trail(), "http://a.test/ 200");
    }

    void aDownloadLeavesTheTabOnItsPage()
    {
        LoadedTab tab;
        tab.request("file", "http://a.test/a.zip", "Document");
        QVERIFY(!tab.load.isQuiet(1s));
        tab.send("Network.loadingFailed", "file", {{"errorText", "net::ERR_ABORTED"}});
        QCOMPARE(tab.trail(), "http://a.test/ 200");
        QVERIFY(tab.load.isQuiet(1s) && tab.load.document().error.isEmpty());
    }

    void aPageWaitsForItsDataButNotForStreamsOrPolls()
    {
        LoadedTab tab;
        tab.request("stream", "http://a.test/events", "EventSource");
        QVERIFY(tab.load.isQuiet(200ms));
        tab.request("data", "http://a.test/data", "Fetch");
        QVERIFY(!tab.load.isQuiet(4s) && tab.load.isQuiet(6s));
        tab.send("Network.loadingFinished", "data");
        for (int poll = 0; poll < 20; ++poll, tab.now += 100ms) {
            tab.request("poll", "http://a.test/poll?" + QString::number(poll), "Fetch");
            tab.send("Network.loadingFinished", "poll");
        }
        QVERIFY(tab.load.isQuiet(tab.now));
    }

    void aRefreshIsWaitedForOnlyIfItLeadsOnSoon()
    {
        for (const auto &[url, delay, isQuiet] :
             {std::tuple("http://a.test/b", 3, false), std::tuple("http://a.test/b", 60, true),
              std::tuple("http://a.test/", 3, true)}) {
            LoadedTab tab;
            tab.send("Page.frameScheduledNavigation", {}, {{"url", url}, {"delay", delay}});
            QCOMPARE(tab.load.isQuiet(1s), isQuiet);
        }
    }
};

BATCHFETCH_TEST(PageLoadTest)
#include "tst_page_load.moc"
