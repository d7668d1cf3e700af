#include "fetch/network_watch.h"
#include "stub_machine.h"
#include "stub_server.h"

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

namespace {

struct PatientFetch : StubbedFetch {
    explicit PatientFetch(int concurrency = 16)
    {
        options.patient = true;
        options.concurrency = concurrency;
    }
};

} // namespace

class PatienceTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void refusedRowsAreFetchedAgainAndOtherHostsGoOn()
    {
        StubServer server(2);
        std::atomic<bool> isOpen = false;
        server.handle("/limited", [&](const Request &request) {
            return response(isOpen || request.target == "/limited0" ? 200 : 429);
        });
        PatientFetch f;
        f.start(server.urls("/limited", 6) + server.urls("/other", 30, 1));
        QTRY_COMPARE(f.done, 31);
        QTRY_VERIFY(f.fetcher.waitingFor().startsWith("127.0.0.1 is limiting us: "));
        isOpen = true;
        QCOMPARE(blames(f.results()), QStringList(36, "ok"));
    }

    void hostsThatLeadToOneLimitShareItsPace()
    {
        StubServer server;
        server.handle("/old", [&](const Request &) {
            return redirect(301, renamed(server.url("/new"), "new.test").toUtf8());
        });
        // It lets a row through only if none has asked for a while.
        server.handle("/new", [last = qint64{-1000}](const Request &request) mutable {
            return response(request.arrivedMs - std::exchange(last, request.arrivedMs) >= 20 ? 200 : 429);
        });
        PatientFetch f;
        QStringList urls;
        for (int i = 0; i < 24; ++i)
            urls.append(renamed(server.url("/old"), QString("old%1.test").arg(i)));
        QCOMPARE(blames(f.fetch(urls)), QStringList(24, "redirected"));
    }

    void everyRequestOfARowKeepsThePace_data()
    {
        QTest::addColumn<bool>("head");
        QTest::addColumn<QString>("blame");
        QTest::newRow("a redirect") << false << "redirected";
        QTest::newRow("a HEAD that is confirmed") << true << "broken status";
    }
    void everyRequestOfARowKeepsThePace()
    {
        QFETCH(bool, head);
        QFETCH(QString, blame);
        StubServer server;
        server.handle("/", [head, last = qint64{-1000}](const Request &request) mutable {
            if (request.arrivedMs - last < 50)
                return response(429);
            last = request.arrivedMs;
            return head ? response(404) : request.target == "/new" ? response(200) : redirect(301, "/new");
        });
        PatientFetch f;
        f.options.head = head;
        QCOMPARE(blames(f.fetch(server.urls("/old", 6))), QStringList(6, blame));
    }

    void aSingleRefusedRowIsSoonGivenUp()
    {
        StubServer server;
        PatientFetch f(1);
        const auto results =
            f.fetch(QStringList{server.script("/never", {response(429)})} + server.urls("/fine", 5));
        QCOMPARE(blames(results), QStringList{"unsure rate-limited"} + QStringList(5, "ok"));
        QCOMPARE(results[0].attempts, 4);
    }

    void aRefusedConnectionIsRetriedOnlyIfTheServerHasResponded()
    {
        auto server = std::make_unique<StubServer>();
        PatientFetch f(1);
        QList<qsizetype> reported;
        connect(&f.fetcher, &BatchFetcher::resultReady, this,
                [&](const FetchResult &result) { reported.append(result.index); });
        f.start({server->url(), server->url("/hold"), server->url(), refusedUrl()});
        QTRY_COMPARE(server->requests("/hold").size(), 1);
        server.reset();
        // Both of the last rows are refused. The later one is final, while the earlier one waits for its
        // retry.
        QTRY_VERIFY(reported.contains(3));
        QVERIFY(!reported.first(reported.indexOf(3)).contains(2));
        f.fetcher.cancel();
        const auto results = f.results();
        QCOMPARE(blames(results.sliced(2)), QStringList(2, "broken refused"));
        QCOMPARE(results[3].attempts, 1);
    }

    void aLongWaitIsNotWaitedFor()
    {
        StubServer server;
        server.handle("/", [](const Request &) { return response(503, {}, "Retry-After: 3600\r\n"); });
        PatientFetch f;
        const auto results = f.fetch(server.urls("/", 40));
        QCOMPARE(blames(results), QStringList(40, "unsure status"));
        QCOMPARE(server.requests().size(), 40);
        VERIFY_CONTAINS(results.last().message, "asks for a wait");
    }

    void theBatchTimeoutEndsTheWait()
    {
        StubServer server;
        PatientFetch f;
        f.options.batchTimeout = 2s;
        const QString url = server.script("/", {response(429, {}, "Retry-After: 59\r\n"), response(200)});
        QCOMPARE(blames(f.fetch({url})), QStringList{"unsure rate-limited"});
    }

    void aTransientFailureIsRetriedOnceAfterTheRest()
    {
        StubServer server;
        PatientFetch f(1);
        const auto results =
            f.fetch({server.script("/502", {response(502), response(200)}),
                     server.script("/cut", {raw(response(200, "whole").bytes.chopped(1)), response(200)}),
                     server.script("/504", {response(504)}), server.script("/500", {response(500)}),
                     server.url("/last")});
        QCOMPARE(blames(results), QStringList({"ok", "ok", "broken status", "broken status", "ok"}));
        QCOMPARE(server.requests().size(), 8);
        QCOMPARE(server.requests().at(4).target, "/last");
    }

    void withNoRouteNoLinkIsBlamed()
    {
        const StubServer server;
        PatientFetch f;
        f.machine->isOnline = false;
        QCOMPARE(blames(f.fetch(server.urls("/", 50))), QStringList(50, "unchecked offline"));
        QCOMPARE(f.notices, QStringList());
    }

    void anOutageIsWaitedOut_data()
    {
        QTest::addColumn<bool>("comesBack");
        QTest::newRow("it comes back") << true;
        QTest::newRow("the user gives up") << false;
    }
    void anOutageIsWaitedOut()
    {
        QFETCH(bool, comesBack);
        StubServer server;
        PatientFetch f(1);
        server.handle("/", [seen = 0, machine = f.machine](const Request &) mutable {
            if (++seen == 11)
                machine->isOnline = false;
            return machine->isOnline ? response(200) : raw({});
        });
        QStringList urls;
        for (int i = 0; i < 200; ++i)
            urls.append(renamed(server.url(), QString("good%1.test").arg(i)));
        f.start(urls);
        QTRY_COMPARE_WITH_TIMEOUT(f.fetcher.waitingFor(), "Network is down: waiting", 20'000);
        QCOMPARE(f.done, 10);
        if (comesBack) {
            f.machine->isOnline = true;
            QCOMPARE(blames(f.results()), QStringList(200, "ok"));
            VERIFY_CONTAINS(f.notices.join(' '), "is back, after");
        } else {
            f.fetcher.cancel();
            QCOMPARE(blames(f.results()).filter("unchecked").size(), 190);
        }
        VERIFY_CONTAINS(f.notices.value(0), "network was down");
    }

    void aLinkThatGoesDownIsSeenBeforeAnyTimeout()
    {
        StubServer server;
        PatientFetch f;
        f.start({server.url(), server.url("/hold")});
        QTRY_VERIFY(f.done == 1 && server.active() == 1);
        f.machine->isOnline = false;
        QTRY_COMPARE_WITH_TIMEOUT(f.fetcher.waitingFor(), "Network is down: waiting", 20'000);
        f.machine->isOnline = true;
        server.release();
        QCOMPARE(blames(f.results()), QStringList(2, "ok"));
    }

    void theWaitForTheNetworkEndsAfterFiveMinutes()
    {
        using enum NetworkWatch::State;
        const auto machine = std::make_shared<StubMachine>();
        LookupThreads lookups(machine, nullptr);
        NetworkWatch watch(*machine, lookups);
        QList<NetworkWatch::State> states;
        connect(&watch, &NetworkWatch::found, this, [&](NetworkWatch::State found) { states.append(found); });
        watch.noteAnswer({.url = {}, .address = QHostAddress::LocalHost, .port = closedPort()});
        watch.scheduleCheck(false, true);
        QTRY_COMPARE(states, QList{Up});
        machine->isOnline = false;
        watch.scheduleCheck(false, true);
        QTRY_COMPARE(states, QList({Up, Down}));
        machine->minutesAhead = 5;
        QTRY_COMPARE(states, QList({Up, Down, Gone}));
        QVERIFY(!watch.isWatching());
    }

    void aSleepCostsARowNothing()
    {
        StubServer server;
        StubbedFetch f;
        Reply lost = raw(response(200, "whole").bytes.chopped(1));
        lost.held = true;
        f.start({server.script("/", {lost, response(200)})});
        QTRY_COMPARE(server.active(), 1);
        f.machine->minutesAhead = 60;
        server.release();
        QCOMPARE(blames(f.results()), QStringList{"ok"});
    }

    void onlyATransientFailureGetsASecondAttempt()
    {
        StubServer server;
        PatientFetch f;
        const auto results =
            f.fetch({server.script("/origin", {response(522), response(200)}),
                     server.script("/portal", {response(511), response(200)}),
                     server.script("/check",
                                   {response(429, {}, "x-vercel-mitigated: challenge\r\n"), response(200)})});
        QCOMPARE(blames(results), QStringList({"ok", "unchecked status", "unsure challenge"}));
    }

    void aSingleRowWithALongRetryAfterIsNotRetried()
    {
        StubServer server;
        PatientFetch f(1);
        const auto results =
            f.fetch({server.script("/later", {response(429, {}, "Retry-After: 50\r\n")}), server.url()});
        QCOMPARE(blames(results), QStringList({"unsure rate-limited", "ok"}));
        QCOMPARE(server.requests("/later").size(), 1);
        VERIFY_CONTAINS(results[0].message, "asks for a wait of 50 s");
    }
};

BATCHFETCH_TEST(PatienceTest)
#include "tst_patience.moc"
