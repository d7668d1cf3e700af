#include "base/masking.h"
#include "checks.h"
#include "fetch/report/cells.h"
#include "runs/store/run_store.h"
#include "runs/store/run_writer.h"

#include <QRandomGenerator>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

RowRecord randomRecord(qsizetype index, QRandomGenerator &random)
{
    const auto text = [&] {
        const QStringList kinds{{},
                                "'); DROP TABLE runs; --",
                                QString("żó😀") + QChar::Null + "end: ?",
                                QString(3000, 'x'),
                                QString::number(random.generate())};
        return kinds[random.bounded(kinds.size())];
    };
    const auto number = [&] { return static_cast<qint64>(random.generate64()) >> random.bounded(64); };
    const auto status = [&] {
        return random.bounded(4) == 0 ? std::nullopt : std::optional(random.bounded(-1, 1001));
    };
    const auto time = [&] {
        return random.bounded(4) == 0 ? std::nullopt : std::optional(std::chrono::milliseconds(number()));
    };
    const auto anyCause = [&] { return CauseId::fromIndex(random.bounded(int(CauseId::count))); };
    RowRecord record{{.index = index,
                      .url = {},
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
                      .attempts = random.bounded(1, 200),
                      .startedAt = std::chrono::milliseconds(number()),
                      .duration = std::chrono::milliseconds(number()),
                      .cause = anyCause().info().fetchCause,
                      .address = text(),
                      .dnsTime = time(),
                      .connectTime = time(),
                      .firstByteTime = time(),
                      .certificateExpiry = random.bounded(2) == 0
                                               ? QDateTime()
                                               : QDateTime::fromSecsSinceEpoch(random.generate()).toUTC(),
                      .certificateIssuer = text(),
                      .viaHttpProxy = random.bounded(2) == 0,
                      .fragment = text()},
                     {allVerdicts.at(random.bounded(int(allVerdicts.size()))), text()},
                     text(),
                     text()};
    record.cause = random.bounded(2) == 0 ? anyCause() : CauseId(record.facts.cause);
    if (random.bounded(10) == 0) {
        record.cause = "other";
        record.unknownCause = "from-a-later-release";
    }
    if (random.bounded(2) == 0) {
        const auto indexable = random.bounded(3) == 0 ? std::nullopt : std::optional(random.bounded(2) == 0);
        record.page =
            std::make_shared<PageFacts>(PageFacts{text(), text(), text(), text(), text(), indexable});
    }
    // A row that was never sent, such as a skipped one, has no times.
    if (record.judgement.verdict == Verdict::Skipped) {
        record.facts.attempts = 0;
        record.facts.startedAt = record.facts.duration = {};
    }
    for (int left = random.bounded(3); left > 0; --left)
        record.facts.redirects.append(
            {"http://a.test/?" + QString::number(number()), random.bounded(300, 309)});
    for (int left = random.bounded(10); left > 0; --left)
        record.facts.headers.append({"x-" + QByteArray::number(left), text().toUtf8()});
    return record;
}

auto fieldsOf(const RowRecord &record)
{
    const FetchResult &f = record.facts;
    return std::tuple(f.index, f.url, f.outcome, f.message, f.status, f.firstStatus, f.finalUrl, f.redirects,
                      f.headers, f.body, f.bytes, f.truncated, f.saveFailed, f.bodyFile, f.attempts,
                      f.startedAt, f.duration, record.judgement.verdict, record.judgement.message,
                      record.fetchedAt, record.firstFailedAt, record.cause, record.unknownCause, f.cause,
                      f.address, f.dnsTime, f.connectTime, f.firstByteTime, f.certificateExpiry,
                      f.certificateIssuer, f.viaHttpProxy, f.fragment,
                      record.page ? *record.page : PageFacts());
}

/// A store on a temporary file, like that of a run that is not saved.
struct Stored {
    bool commit()
    {
        return !writer->call([this](Database &database) { return store.commit(database, {}); });
    }
    [[nodiscard]] bool has(const RowRecord &record) const
    {
        const auto found = store.read({}, {record.facts.index});
        return found && fieldsOf(found->records.value(record.facts.index)) == fieldsOf(record);
    }

    std::shared_ptr<RunFile> file = RunFile::temporary();
    std::shared_ptr<RunWriter> writer = *file->lockForWriting();
    RunStore store{file, 0, 0};
};

} // namespace

class StoreTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void recordsAreReadBackUnchanged_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 5; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void recordsAreReadBackUnchanged()
    {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        QMap<qsizetype, RowRecord> newest;
        Stored s;
        for (int step = 0; step < 400; ++step) {
            const RowRecord record = randomRecord(random.bounded(200), random);
            newest.insert(record.facts.index, record);
            s.store.put(record);
            QVERIFY(random.bounded(50) > 0 || s.commit());
        }
        for (const bool committed : {false, true}) {
            QVERIFY(!committed || (s.commit() && s.store.waiting() == 0));
            for (const RowRecord &record : std::as_const(newest))
                QVERIFY2(s.has(record), qPrintable(QString::number(record.facts.index)));
        }
        QVERIFY(!s.store.read({}, {200}));
    }

    void onlyRowsThatWereReadAreDiscarded()
    {
        QRandomGenerator random(1);
        Stored s;
        QList<RowRecord> records;
        for (int index = 0; index < 20; ++index) {
            s.store.put(records.emplaceBack(randomRecord(index, random)));
            QVERIFY(index != 9 || s.commit());
        }
        s.store.forgetBefore(15);
        QCOMPARE(s.store.waiting(), 5);
        QVERIFY(s.commit());
        for (int index = 0; index < 20; ++index)
            QCOMPARE(s.has(records[index]), index >= 15);
    }

    void secretsInHeadersAreMasked()
    {
        RowRecord record;
        QList<Header> &headers = record.facts.headers;
        headers = {{"set-cookie", "id=a=b; Path=/"},
                   {"set-cookie", "nameless; Secure"},
                   {"authorization", "Basic abc"},
                   {"refresh", "0; url=https://me:secret@a.test/"},
                   {"x-contact", "me@a.test"}};
        maskSecrets(record);
        QCOMPARE(toText(headers), "set-cookie: id=***; Path=/\nset-cookie: ***; Secure\nauthorization: ***\n"
                                  "refresh: 0; url=https://me:***@a.test/\nx-contact: me@a.test");
    }
};

BATCHFETCH_TEST(StoreTest)
#include "tst_store.moc"
