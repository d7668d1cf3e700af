#include "checks.h"
#include "fetch/async_batch.h"
#include "fetch/batch_handle.h"
#include "files.h"
#include "stub_server.h"

#include <batchfetch/batch_fetcher.h>

#include <QTemporaryDir>

#include <condition_variable>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

namespace {

/// Takes a body that starts with a slash for where its page leads. It reads nothing while it is shut.
class GatedInspector : public Inspector {
public:
    Opened open(const Response & /*response*/) override { return {std::make_shared<Reader>(*this)}; }
    QList<FollowUp> followUpsFor(const InspectedResult & /*result*/) override
    {
        return std::exchange(followUps, {});
    }

    void setShut(bool shut)
    {
        const std::lock_guard lock(m_mutex);
        m_isShut = shut;
        m_changed.notify_all();
    }

    QList<FollowUp> followUps;
    std::atomic<int> reads = 0;
    std::atomic<qint64> bytes = 0;

    struct Reader : ResponseReader {
        explicit Reader(GatedInspector &inspector) : owner(inspector) {}

        void read(QByteArrayView data) override
        {
            ++owner.reads;
            std::unique_lock lock(owner.m_mutex);
            owner.m_changed.wait_for(lock, 30s, [this] { return !owner.m_isShut; });
            owner.bytes += data.size();
            if (data.startsWith('/'))
                next = data.toByteArray();
        }
        QByteArray finish(bool /*truncated*/) override { return next; }

        GatedInspector &owner;
        QByteArray next;
    };

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    bool m_isShut = false;
};

struct InspectedBatch {
    InspectedBatch(const QStringList &urls, const FetchOptions &options, bool shut,
                   QList<FollowUp> followUps = {})
    {
        inspector->setShut(shut);
        inspector->followUps = std::move(followUps);
        QObject::connect(&fetcher, &AsyncBatch::resultReady, [this](const FetchResult &result) {
            results.append(result);
            sortByIndex(results);
        });
        if (fetcher.start({.urls = urls, .options = options, .inspector = inspector}))
            qFatal("The batch was refused");
    }
    ~InspectedBatch() { inspector->setShut(false); }
    Q_DISABLE_COPY_MOVE(InspectedBatch)

    std::shared_ptr<GatedInspector> inspector = std::make_shared<GatedInspector>();
    AsyncBatch fetcher{nullptr};
    QList<FetchResult> results;
};

} // namespace

class InspectorTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aSlowReaderCausesNoTimeoutAndStopsNoClock()
    {
        StubServer server;
        constexpr qint64 large = 3'000'000;
        FetchOptions options = withConcurrency(2);
        options.timeout = 1500ms;
        // The silent row's deadline shows that the first one's would have passed too.
        InspectedBatch batch(
            {server.script("/large", {response(200, QByteArray(large, 'x'))}), server.url("/hold")}, options,
            true);
        QTRY_COMPARE_WITH_TIMEOUT(batch.results.size(), 1, 30'000);
        batch.inspector->setShut(false);
        QTRY_VERIFY(!batch.fetcher.isRunning());
        QCOMPARE(endings(batch.results), QStringList({"response 200", "timeout"}));
        QCOMPARE(batch.inspector->bytes.load(), large);
    }

    void aCancelDoesNotWaitForTheReader()
    {
        StubServer server;
        InspectedBatch batch({server.script("/a", {response(200, "/next")})}, {}, true);
        QTRY_COMPARE(batch.inspector->reads.load(), 1);
        batch.fetcher.cancel();
        QTRY_VERIFY(!batch.fetcher.isRunning());
        QCOMPARE(endings(batch.results), QStringList{"cancelled 200"});
        QCOMPARE(server.requests().size(), 1);
    }

    void aFollowUpIsNoRowAndComesWithItsOwnReader()
    {
        StubServer server;
        const auto own = std::make_shared<GatedInspector>();
        InspectedBatch batch({"htp://typo", server.script("/a", {response(200, "row")})}, {}, false,
                             {{*parseUrl(server.script("/probe", {response(404, "probe")})), own}});
        QList<InspectedResult> followUps;
        QList<qsizetype> started;
        connect(&batch.fetcher, &AsyncBatch::followUpReady, this,
                [&](const InspectedResult &result) { followUps.append(result); });
        connect(&batch.fetcher, &AsyncBatch::attemptStarted, this,
                [&](qsizetype index) { started.append(index); });
        QTRY_VERIFY(!batch.fetcher.isRunning());
        QCOMPARE(endings(batch.results), QStringList({"invalid-url", "response 200"}));
        QCOMPARE(started, QList<qsizetype>{1});
        QCOMPARE(followUps.size(), 1);
        QCOMPARE(followUps.first().index, 1);
        QCOMPARE(ending(followUps.first()), "response 404");
        QCOMPARE(&dynamic_cast<GatedInspector::Reader &>(*followUps.first().reader).owner, own.get());
    }

    void onlyTheLastPageIsKeptAndSaved()
    {
        StubServer server;
        const QTemporaryDir folder;
        FetchOptions options;
        options.bodyDirectory = folder.path();
        server.script("/next", {response(200, "last")});
        InspectedBatch batch({server.script("/a", {response(200, "/next")})}, options, false);
        QTRY_VERIFY(!batch.fetcher.isRunning());
        const FetchResult result = batch.results.first();
        QCOMPARE(result.redirects, (QList<Redirect>{{server.url("/a"), 200}}));
        QCOMPARE(result.body, "last");
        QCOMPARE(readFile(result.bodyFile), "last");
        QCOMPARE(filesIn(folder.path()).size(), 1);
        QCOMPARE(server.connectionsMade(), 1);
    }
};

BATCHFETCH_TEST(InspectorTest)
#include "tst_inspector.moc"
