#include "checks.h"
#include "fetch/batch_extras.h"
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
    QList<WebUrl> probesAfter(const FetchResult & /*row*/) override { return {}; }

    void setShut(bool shut)
    {
        const std::lock_guard lock(m_mutex);
        m_isShut = shut;
        m_changed.notify_all();
    }

    std::atomic<int> reads = 0;
    std::atomic<qint64> bytes = 0;

private:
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

    std::mutex m_mutex;
    std::condition_variable m_changed;
    bool m_isShut = false;
};

struct InspectedBatch {
    InspectedBatch(const QStringList &urls, const FetchOptions &options, bool shut)
    {
        inspector->setShut(shut);
        QObject::connect(&fetcher, &BatchFetcher::resultReady, [this] { ++done; });
        if (BatchExtras{inspector}.start(fetcher, urls, options, nullptr))
            qFatal("The batch was refused");
    }
    ~InspectedBatch() { inspector->setShut(false); }
    Q_DISABLE_COPY_MOVE(InspectedBatch)

    std::shared_ptr<GatedInspector> inspector = std::make_shared<GatedInspector>();
    FetchPool pool{4};
    BatchFetcher fetcher{pool};
    int done = 0;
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
        QTRY_COMPARE_WITH_TIMEOUT(batch.done, 1, 30'000);
        batch.inspector->setShut(false);
        QTRY_VERIFY(!batch.fetcher.isRunning());
        QCOMPARE(endings(batch.fetcher.results()), QStringList({"response 200", "timeout"}));
        QCOMPARE(batch.inspector->bytes.load(), large);
    }

    void aCancelDoesNotWaitForTheReader()
    {
        StubServer server;
        InspectedBatch batch({server.script("/a", {response(200, "/next")})}, {}, true);
        QTRY_COMPARE(batch.inspector->reads.load(), 1);
        batch.fetcher.cancel();
        QTRY_VERIFY(!batch.fetcher.isRunning());
        QCOMPARE(endings(batch.fetcher.results()), QStringList{"cancelled 200"});
        QCOMPARE(server.requests().size(), 1);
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
        const FetchResult result = batch.fetcher.results().first();
        QCOMPARE(result.redirects, (QList<Redirect>{{server.url("/a"), 200}}));
        QCOMPARE(result.body, "last");
        QCOMPARE(readFile(result.bodyFile), "last");
        QCOMPARE(filesIn(folder.path()).size(), 1);
        QCOMPARE(server.connectionsMade(), 1);
    }
};

BATCHFETCH_TEST(InspectorTest)
#include "tst_inspector.moc"
