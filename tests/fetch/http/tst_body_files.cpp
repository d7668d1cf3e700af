#include "checks.h"
#include "compressed.h"
#include "fetch/http/transfer.h"
#include "files.h"

#include <batchfetch/batch_fetcher.h>

#include <QSemaphore>
#include <QTemporaryDir>

#include <list>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

namespace {

/// Runs transfers in this thread, and saves their bodies on a disk that does nothing until it `answers`.
struct HungDisk {
    explicit HungDisk(FetchOptions options)
    {
        options.bodyDirectory = folder.path();
        saving.emplace(options);
        budget.plan({.lanes = 8, .lookups = 1}, 0);
        disk.post(0, [this] { answers.acquire(); });
    }
    ~HungDisk() { answers.release(); }

    void fetch(const QString &url, RequestPlan *plan = nullptr)
    {
        transfers.emplace_back(lanes.emplace_back(budget),
                               Transfer::Shared{plan ? *plan : *saving, names, disk, routes}, *parseUrl(url),
                               FetchResult(), [this](const FetchResult &result) { results.append(result); });
    }

    QTemporaryDir folder;
    QSemaphore answers;
    WorkQueue disk{"disk"};
    std::optional<RequestPlan> saving;
    std::shared_ptr<Machine> machine = std::make_shared<Machine>();
    LookupThreads lookups{machine, nullptr};
    DnsCache names{lookups, {}, 1s};
    RouteCheck routes{*machine};
    ResourceBudget budget{*machine};
    std::list<Lane> lanes;
    std::list<Transfer> transfers;
    QList<FetchResult> results;
};

} // namespace

class BodyFilesTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void onlyCompleteBodiesAreSaved()
    {
        StubServer server;
        const QTemporaryDir folder;
        FetchOptions options;
        options.bodyDirectory = folder.filePath("new/bodies");
        const auto results =
            fetchAll({server.script("/a/page.html?x", {{encoded("gzip", packed(longPage()))}}),
                      server.script("/cut", {raw(response(200, longPage()).bytes.chopped(1))})},
                     options)
                .results;
        QCOMPARE(filesIn(options.bodyDirectory), QStringList{"1-page.html"});
        QCOMPARE(readFile(results[0].bodyFile), longPage());
        QCOMPARE(results[1].bodyFile, "");

        options.bodyDirectory = results[0].bodyFile;
        QCOMPARE(fetchAll({server.url()}, options).refusal->reason, Refusal::Reason::BodyDirectory);
    }

    void fileNamesStayInTheFolder()
    {
        QCOMPARE(bodyFileName(0, u"/..%2F..%2Fescape"), "1-______escape");
        QCOMPARE(bodyFileName(9, u"/a%5Cb%00:c."), "10-a_b__c_");
        // Windows forbids these names and characters.
        QCOMPARE(bodyFileName(0, u"/con.txt"), "1-con.txt");
        QCOMPARE(bodyFileName(0, u"/a%3C%3E%22%7C%3F*b%20"), "1-a______b_");
        QCOMPARE(bodyFileName(1, u"/?q=/x"), "2-index");
        QCOMPARE(bodyFileName(2, QString('/' + QString(500, 'x') + ".pdf")),
                 "3-" + QString(56, 'x') + ".pdf");
    }

    void aRetryRemovesTheFileOfTheEarlierAttempt()
    {
        StubServer server;
        const QTemporaryDir folder;
        FetchOptions options;
        options.bodyDirectory = folder.path();
        options.retries = 1;
        const Reply busy = response(503, "busy");
        const auto results =
            fetchAll({server.script("/dropped", {busy, raw({})}),
                      server.script("/cut", {busy, raw(response(200, "whole").bytes.chopped(1))}),
                      server.script("/fixed", {busy, response(200, "page")})},
                     options)
                .results;
        QCOMPARE(endings(results), QStringList({"connection", "incomplete 200", "response 200"}));
        QCOMPARE(filesIn(folder.path()), QStringList{"3-fixed"});
        QCOMPARE(readFile(results[2].bodyFile), "page");
    }

    void stoppingLeavesOnlyTheFilesThatRowsName()
    {
        StubServer server(2);
        const QTemporaryDir folder;
        FetchOptions options;
        options.bodyDirectory = folder.path();
        options.retries = 1;
        server.script("/waiting", {response(503, "busy", "Retry-After: 60\r\n")});
        BatchFetcher fetcher;
        QVERIFY(!fetcher.start({server.url("/waiting", 1),
                                server.script("/stalled", {{response(200, "whole").bytes.chopped(1)}})},
                               options));
        QTRY_COMPARE(filesIn(folder.path()), QStringList({"1-waiting", "2-stalled~part"}));
        fetcher.cancel();
        QTRY_COMPARE(endings(fetcher.results()), QStringList({"response 503", "cancelled 200"}));
        QCOMPARE(filesIn(folder.path()), QStringList{"1-waiting"});
    }

    void aDiskThatHangsStopsNoTimerAndIsNoStall()
    {
        StubServer server;
        FetchOptions options;
        options.stallTimeout = 1s;
        HungDisk rig(options);
        const QByteArray large = longPage().repeated(20);
        rig.fetch(server.script("/large", {response(200, large)}));
        rig.fetch(server.url("/small"));
        QTRY_COMPARE(server.requests().size(), 2);
        // This one has nothing to save, and ends well after a stall of the others would have.
        options.stallTimeout = 1500ms;
        RequestPlan unsaved(options);
        rig.fetch(server.url("/hold"), &unsaved);
        QTRY_COMPARE(endings(rig.results), QStringList{"timeout"});
        QCOMPARE(filesIn(rig.folder.path()), QStringList());

        rig.answers.release();
        QTRY_COMPARE(endings(rig.results), QStringList({"timeout", "response 200", "response 200"}));
        QCOMPARE(readFile(rig.results[1].bodyFile), "/small");
        QVERIFY(readFile(rig.results[2].bodyFile) == large);
    }

    void aDeadlineThatTheDiskCausesSaysSo()
    {
        StubServer server;
        FetchOptions options;
        options.timeout = 1s;
        HungDisk rig(options);
        rig.fetch(server.script("/", {{response(200, longPage().repeated(20)).bytes.chopped(1)}}));
        QTRY_VERIFY(server.connectionsMade() == 1 && server.connectionsOpen() == 0);
        rig.answers.release();
        QTRY_COMPARE(endings(rig.results), QStringList{"timeout 200"});
        VERIFY_CONTAINS(rig.results[0].message, "faster than the disk could take it");
        QCOMPARE(filesIn(rig.folder.path()), QStringList());
    }

    void whatIsDiscardedIsNotWrittenFirst()
    {
        HungDisk rig({});
        const QString path = rig.folder.filePath("1-body");
        FetchResult result;
        BodyReader body(result, rig.saving->options(), false);
        body.saveAs(rig.disk, u"/body", [] {});
        body.feed(longPage().repeated(2));
        QVERIFY(body.isDiskBehind());
        std::atomic<qint64> written = -1;
        rig.disk.post(
            0, [&] { written = QFile::exists(path + "~part") ? QFileInfo(path + "~part").size() : -1; });
        bool gone = false;
        body.discard([&] { gone = true; });
        rig.answers.release();
        QTRY_VERIFY(gone);
        QCOMPARE(written.load(), 0);
        QCOMPARE(filesIn(rig.folder.path()), QStringList());
    }

    /// The body arrives at once, and inflates to far more than may wait for the disk.
    void aBodyThatInflatesPastTheQueueIsComplete()
    {
        StubServer server;
        const QTemporaryDir folder;
        FetchOptions options;
        options.bodyDirectory = folder.path();
        options.maxBytes = options.keptBodyBytes = 0;
        const QByteArray large(40'000'000, 'x');
        const FetchResult result = fetchOne(server.script("/", {{encoded("gzip", packed(large))}}), options);
        QCOMPARE(ending(result), "response 200");
        QVERIFY(readFile(result.bodyFile) == large);
    }

    void aBodyIsSavedInPartOnlyIfACapWasAskedFor()
    {
        StubServer server;
        const QTemporaryDir folder;
        FetchOptions options;
        options.bodyDirectory = folder.path();
        const QString url = server.script("/big", {response(200, QByteArray(options.maxBytes + 1, 'x'))});
        const FetchResult cut = fetchOne(url, options);
        QVERIFY(cut.truncated && cut.saveFailed);
        VERIFY_CONTAINS(cut.message, "maxBytes");
        QCOMPARE(filesIn(folder.path()), QStringList());
        options.maxBytes = 3;
        QCOMPARE(readFile(fetchOne(url, options).bodyFile), "xxx");
    }
};

BATCHFETCH_TEST(BodyFilesTest)
#include "tst_body_files.moc"
