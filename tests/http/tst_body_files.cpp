#include "checks.h"
#include "compressed.h"
#include "files.h"
#include "http/transfer.h"

#include <batchfetch/batch_fetcher.h>

#include <QScopeGuard>
#include <QSemaphore>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class BodyFilesTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void onlyWholeBodiesAreSaved()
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
        QCOMPARE(bodyFileName(1, u"/?q=/x"), "2-index");
        QCOMPARE(bodyFileName(2, QString('/' + QString(500, 'x') + ".pdf")),
                 "3-" + QString(56, 'x') + ".pdf");
    }

    void aFileGoesWithTheAttemptThatSavedIt()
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
                      server.script("/mended", {busy, response(200, "page")})},
                     options)
                .results;
        QCOMPARE(endings(results), QStringList({"connection", "incomplete 200", "response 200"}));
        QCOMPARE(filesIn(folder.path()), QStringList{"3-mended"});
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

    void aDiskThatHangsDelaysOnlyWhatItIsToSave()
    {
        StubServer server;
        const QTemporaryDir folder;
        FetchOptions saving;
        saving.bodyDirectory = folder.path();
        saving.maxBytes = saving.keptBodyBytes = 0;
        const RequestPlan savingPlan(saving);
        const RequestPlan plainPlan({});
        const QByteArray large = longPage().repeated(100);

        SpareSockets spare(2);
        Lane savingLane(spare);
        Lane plainLane(spare);
        QSemaphore diskAnswers;
        DiskQueue disk;
        const QSemaphoreReleaser afterAFailure(diskAnswers);
        disk.post(0, [&] { diskAnswers.acquire(); });
        QList<FetchResult> results;
        const auto keep = [&](const FetchResult &result) { results.append(result); };

        const Transfer saved(savingLane, disk, savingPlan,
                             *parseUrl(server.script("/large", {response(200, large)})), {}, keep);
        QTRY_VERIFY(disk.isFull());
        const Transfer plain(plainLane, disk, plainPlan, *parseUrl(server.url("/plain")), {}, keep);
        QTRY_COMPARE(results.size(), 1);
        QCOMPARE(results[0].body, "/plain");
        QCOMPARE(filesIn(folder.path()), QStringList());

        diskAnswers.release();
        QTRY_COMPARE(results.size(), 2);
        QVERIFY(readFile(results[1].bodyFile) == large);
    }

    /// All of it arrives at once, and is far more than may wait for the disk.
    void aBodyThatInflatesPastTheQueueIsWhole()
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
};

BATCHFETCH_TEST(BodyFilesTest)
#include "tst_body_files.moc"
