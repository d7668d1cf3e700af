#include "fetch/http/resource_budget.h"
#include "stub_machine.h"
#include "stub_server.h"

#include <QRandomGenerator>

using namespace batchfetch;
using namespace batchfetch::test;

class BudgetTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void manyLanesKeepFewTlsConnectionsEach()
    {
        const StubMachine machine;
        ResourceBudget budget(machine);
        QList<int> kept;
        for (int lanes = 1; lanes <= 128; ++lanes) {
            QVERIFY(budget.takeThread());
            kept.append(budget.maxOriginsBeforeNewTls());
        }
        QCOMPARE(QList({kept[15], kept[31], kept[127]}), QList({16, 8, 6}));
    }

    void whatIsGrantedFitsTheLimits()
    {
        QRandomGenerator random(12);
        for (int round = 0; round < 2000; ++round) {
            StubMachine machine;
            machine.descriptors = random.bounded(24, 5000);
            machine.threads = random.bounded(12, 2000);
            const ResourceBudget::Demand demand{random.bounded(1, 257), random.bounded(1, 641),
                                                random.bounded(2) == 0};
            ResourceBudget budget(machine);
            budget.plan(demand, 0);
            int descriptors =
                budget.lanes() * (demand.savesBodies ? 3 : 2) + budget.lookups() * descriptorsPerLookup();
            while (budget.takeSocket())
                ++descriptors;
            QVERIFY(budget.lanes() >= 1 && budget.lookups() >= 1);
            QVERIFY(descriptors <= machine.descriptors - 12);
            QVERIFY(budget.lanes() + budget.lookups() <= machine.threads - 8);
            QCOMPARE(budget.shortage().isEmpty(), budget.lanes() == demand.lanes);
            if (machine.descriptors >= 1010 && machine.threads >= 310)
                QCOMPARE(budget.lanes(), demand.lanes);
        }
    }

    void aBatchLowersItsConcurrencyAndSaysSo_data()
    {
        QTest::addColumn<int>("descriptors");
        QTest::addColumn<int>("threads");
        QTest::addColumn<QString>("notice");
        QTest::newRow("descriptors") << 22 << 900 << "open files leaves room for 4 requests at once, not 16.";
        QTest::newRow("threads") << 900 << 13
                                 << "threads or memory leaves room for 4 requests at once, not 16.";
    }
    void aBatchLowersItsConcurrencyAndSaysSo()
    {
        QFETCH(int, descriptors);
        QFETCH(int, threads);
        QFETCH(QString, notice);
        StubServer server;
        StubbedFetch f;
        f.machine->descriptors = descriptors;
        f.machine->threads = threads;
        f.start(server.urls("/hold", 40));
        QTRY_COMPARE(server.active(), 4);
        server.release();
        QCOMPARE(blames(f.results()), QStringList(40, "ok"));
        QCOMPARE(server.peak(), 4);
        QCOMPARE(f.notices.size(), 1);
        VERIFY_CONTAINS(f.notices[0], notice);
    }

    void aRowFailsOnlyIfNoneCanRun()
    {
        const StubServer server(2);
        StubbedFetch f;
        f.machine->threads = 0;
        QCOMPARE(blames(f.fetch(server.urls("/", 3))), QStringList(3, "unchecked local"));
        QCOMPARE(server.connectionsMade(), 0);

        f.machine->threads = 900;
        QCOMPARE(blames(f.fetch({server.url()})), QStringList{"ok"});
        // The one lane that has its thread does all the work.
        f.machine->threads = 0;
        QCOMPARE(blames(f.fetch(server.urls("/", 20))), QStringList(20, "ok"));
    }
};

BATCHFETCH_TEST(BudgetTest)
#include "tst_budget.moc"
