#include "checks.h"
#include "store/run_store.h"

#include <QRandomGenerator>

#include <algorithm>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

RowRecord randomRecord(qsizetype index, QRandomGenerator &random)
{
    const auto text = [&] {
        const QStringList kinds{{},
                                "often",
                                QString("żó😀") + QChar::Null + "end",
                                QString(300, 'x'),
                                QString::number(random.generate())};
        return kinds[random.bounded(kinds.size())];
    };
    const auto number = [&] { return static_cast<qint64>(random.generate64()) >> random.bounded(64); };
    const auto status = [&] {
        return random.bounded(4) == 0 ? std::nullopt : std::optional(random.bounded(-1, 1001));
    };
    RowRecord record{{.index = index,
                      .url = text(),
                      .outcome = Outcome(random.bounded(12)),
                      .message = text(),
                      .status = status(),
                      .firstStatus = status(),
                      .finalUrl = text(),
                      .redirects = {},
                      .headers = {},
                      .body = text().toUtf8(),
                      .bytes = number(),
                      .truncated = random.bounded(2) == 0,
                      .saveFailed = random.bounded(2) == 0,
                      .bodyFile = text(),
                      .attempts = random.bounded(200),
                      .startedAt = std::chrono::milliseconds(number()),
                      .duration = std::chrono::milliseconds(number())},
                     {Verdict(random.bounded(6)), text()}};
    for (int left = random.bounded(3); left > 0; --left)
        record.facts.redirects.append({text(), random.bounded(300, 309)});
    for (int left = random.bounded(10); left > 0; --left)
        record.facts.headers.append({text().toUtf8(), text().toUtf8() + '\xff'});
    return record;
}

auto fieldsOf(const RowRecord &record)
{
    const FetchResult &f = record.facts;
    return std::tuple(f.index, f.url, f.outcome, f.message, f.status, f.firstStatus, f.finalUrl, f.redirects,
                      f.headers, f.body, f.bytes, f.truncated, f.saveFailed, f.bodyFile, f.attempts,
                      f.startedAt, f.duration, record.judgement.verdict, record.judgement.message);
}

} // namespace

class StoreTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void recordsComeBackWholeInInputOrder_data()
    {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("rows");
        for (int seed = 1; seed <= 10; ++seed)
            QTest::addRow("seed %d", seed) << seed << 300;
        QTest::newRow("more texts than are shared") << 11 << 8000;
    }
    void recordsComeBackWholeInInputOrder()
    {
        QFETCH(int, seed);
        QFETCH(int, rows);
        QRandomGenerator random(seed);
        QList<RowRecord> records;
        for (int index = 0; index < rows; ++index)
            records.append(randomRecord(index, random));
        QList<RowRecord> finishing = records;
        std::shuffle(finishing.begin(), finishing.end(), random);

        RunStore store;
        for (const RowRecord &record : std::as_const(finishing)) {
            QVERIFY(!store.digest(record.facts.index));
            store.put(record);
        }
        for (const RowRecord &record : std::as_const(records)) {
            const qsizetype index = record.facts.index;
            QVERIFY2(fieldsOf(*store.record(index)) == fieldsOf(record), qPrintable(QString::number(index)));
            QCOMPARE(store.digest(index)->verdict, record.judgement.verdict);
        }
        QVERIFY(!store.record(rows));
    }

    void aCopySeesNothingLater()
    {
        QRandomGenerator random(1);
        const RowRecord first = randomRecord(0, random);
        const RowRecord second = randomRecord(0, random);
        RunStore store;
        store.put(first);
        const RunStore copy = store;
        store.put(second);
        store.put(randomRecord(1, random));
        QVERIFY(fieldsOf(*copy.record(0)) == fieldsOf(first));
        QVERIFY(!copy.record(1));
        QVERIFY(fieldsOf(*store.record(0)) == fieldsOf(second));
    }

    void onlyRowsThatWereReadAreLetGo()
    {
        QRandomGenerator random(1);
        RunStore store;
        for (int index = 0; index < 2000; ++index)
            store.put(randomRecord(index, random));
        store.forgetBefore(1500);
        QVERIFY(!store.record(0));
        for (int index = 1500; index < 2000; ++index)
            QVERIFY(store.record(index));
    }
};

BATCHFETCH_TEST(StoreTest)
#include "tst_store.moc"
