#include "checks.h"
#include "files.h"
#include "runs.h"
#include "runs/store/run_store.h"
#include "runs/summary/summary.h"
#include "sites.h"
#include "sql.h"

#include <QRandomGenerator>
#include <QScopeGuard>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

/// Runs that follow the links on their pages.
class LinksTest : public TestCase {
    Q_OBJECT

    static std::shared_ptr<const RunList> crawlOf(const QString &start)
    {
        return listOf({start}, {.crawls = true});
    }

    RunRows fetchAll(const std::shared_ptr<const RunList> &list, const Settings &typed = {})
    {
        const auto run = startRun(list, m_pool, overlay({{"inspect", {""}}}, typed));
        if (!waitForResults(*run))
            qFatal("The run did not end");
        m_notices = run->notices().join(' ');
        return run->rows();
    }

    /// Returns "PATH COUNT VERDICT CAUSE" for each row.
    static QStringList outline(const RunRows &rows, const StubServer &server)
    {
        QStringList lines = verdictsAndCauses(rows);
        const QStringList urls = columnOf(rows, "url");
        const QStringList counts = columnOf(rows, "link_count");
        for (qsizetype row = 0; row < lines.size(); ++row)
            lines[row].prepend(QString(urls[row]).remove(server.url("")) + ' ' + counts[row] + ' ');
        return lines;
    }

    static QByteArrayList targetsAskedOf(const StubServer &server)
    {
        QByteArrayList targets;
        for (const Request &request : server.requests())
            targets.append(request.target);
        std::ranges::sort(targets);
        return targets;
    }

    FetchPool m_pool{8};
    QString m_notices;

private Q_SLOTS:
    void theLinksOfListedPagesFollowInPageOrder()
    {
        StubServer server;
        server.script(
            "/a", {heldBack(linking(
                      {"x", "/b", "mailto:me", "#", "./x", "htp://typo"},
                      "<link rel=icon href=/i><link rel=canonical href=/no><template><img src=/no></template>"
                      "<a href=/pic><img src=/p alt=Kettle srcset='/p,1 1x, /p2 2x'></a>"))});
        server.script("/b", {linking({"/gone", "/x"})});
        server.script("/x", {linking({"/never"})});
        server.script("/gone", {html(pageOf("Gone", {}, "<a href=/never>x</a>"), {}, 404)});
        const auto run = startRun(listOf({server.url("/a"), server.url("/b")}, {.readsLinks = true}), m_pool);
        QTRY_COMPARE(run->progress().done, 1);
        server.release();
        QVERIFY(waitForResults(*run));
        QCOMPARE(
            outline(run->rows(), server),
            QStringList({"/a 0 ok", "/b 1 ok", "/i 1 ok", "/pic 1 ok", "/p 1 ok", "/p,1 1 ok", "/p2 1 ok",
                         "/x 2 ok", "htp://typo 1 broken invalid-url", "/gone 1 broken status"}));
        QCOMPARE(columnOf(run->rows(), "link_text").mid(3, 5),
                 QStringList({"Kettle", "Kettle", "", "", "to x"}));
        QCOMPARE(columnOf(run->rows(), "found_at").last(), server.url("/b"));
        QCOMPARE(run->rows().at(7).linkingPages, QStringList({server.url("/a"), server.url("/b")}));
        QCOMPARE(run->notices(), QStringList{"Skipped 1 link that is not http or https."});
        QCOMPARE(run->progress().done, 10);
        QVERIFY(server.requests("/n").isEmpty());
    }

    void aCrawlStaysInItsOriginAndFolderAndObeysRobots()
    {
        StubServer server(2);
        server.script("/robots.txt", {response(200, "User-agent: *\nDisallow: /docs/private")});
        server.script("/docs", {redirect(301, "/docs/")});
        server.script("/docs/",
                      {linking({"a", "/outside", "private", server.url("/docs/other", 1), "old", "away"})});
        server.script("/docs/a", {linking({"deep"})});
        server.script("/docs/old", {redirect(301, "/docs/a")});
        server.script("/docs/away", {redirect(301, "/outside")});
        for (const char *unread : {"/outside", "/docs/other"})
            server.script(unread, {linking({"/docs/never"})});
        server.script("/docs/private", {linking({"secret"})});
        QCOMPARE(outline(fetchAll(crawlOf(server.url("/docs"))), server),
                 QStringList({"/docs 0 redirected", "/docs/a 1 ok", "/outside 1 ok",
                              "/docs/private 1 skipped robots", server.url("/docs/other", 1) + " 1 ok",
                              "/docs/old 1 redirected", "/docs/away 1 redirected", "/docs/deep 1 ok"}));
        VERIFY_CONTAINS(m_notices, "robots.txt disallows 1 link");
        QVERIFY(server.requests("/docs/never").isEmpty() && server.requests("/docs/private").isEmpty());
        QCOMPARE(outline(fetchAll(crawlOf(server.url("/docs")), {{"ignore-robots", {}}}), server).last(),
                 "/docs/secret 1 ok");
    }

    void aPageIsReadHoweverItWasFirstReached()
    {
        StubServer server;
        server.script("/docs/", {linking({"/latest", "next"}, "<link rel=preload href=early>")});
        server.script("/latest", {redirect(302, "/docs/v2")});
        server.script("/docs/v2", {linking({"of-v2"})});
        server.script("/docs/next", {linking({"early"})});
        server.script("/docs/early", {linking({"of-early"})});
        QCOMPARE(outline(fetchAll(crawlOf(server.url("/docs/"))), server).mid(4),
                 QStringList({"/docs/of-v2 1 ok", "/docs/of-early 1 ok"}));
    }

    void aCrawlThatMissesPagesDoesNotPass()
    {
        StubServer server(2);
        server.script("/robots.txt", {response(503), response(404)});
        server.script("/", {linking({"/a"})});
        server.script("/away", {redirect(302, server.url("/", 1).toUtf8())});
        QCOMPARE(outline(fetchAll(crawlOf(server.url())), server),
                 QStringList({"/ 0 ok", "/a 1 unchecked robots-unread"}));
        QCOMPARE(outline(fetchAll(crawlOf(server.url("/away"))), server),
                 QStringList{"/away 0 unsure undecided"});
        QCOMPARE(outline(fetchAll(crawlOf(server.url("/plain"))), server),
                 QStringList{"/plain 0 unsure undecided"});
        QCOMPARE(outline(fetchAll(crawlOf(server.url()), {{"max-bytes", {"500"}}}), server),
                 QStringList{"/ 0 unsure undecided"});
        QCOMPARE(verdictsAndCauses(fetchAll(crawlOf(refusedUrl()))), QStringList{"broken refused"});
    }

    void anchorsCostNoRequest()
    {
        StubServer server(2);
        server.script(
            "/", {linking({"/doc#usage", "/doc#usge", "#here", "#gone", "/next", server.url("/far#no", 1)},
                          "<p id=here>")});
        server.script("/doc", {linking({}, "<h2 id=usage>Usage</h2><a name=old></a>")});
        server.script("/far", {linking({}, "<p id=yes>")});
        server.script("/next", {linking({"/doc", "/doc#old", server.url("/far#yes", 1)})});
        const RunRows rows = fetchAll(crawlOf(server.url()));
        QCOMPARE(outline(rows, server),
                 QStringList({"/ 0 ok", "/doc#usage 1 ok", "/doc#usge 1 unsure missing-anchor",
                              "/#gone 1 unsure missing-anchor", "/next 1 ok",
                              server.url("/far#no", 1) + " 1 unsure missing-anchor", "/doc 1 ok",
                              "/doc#old 1 ok", server.url("/far#yes", 1) + " 1 ok"}));
        QCOMPARE(columnOf(rows, "message")[2], "The page has no anchor #usge. Did you mean #usage?");
        QCOMPARE(columnOf(rows, "message")[8], "");
        QCOMPARE(targetsAskedOf(server), QByteArrayList({"/", "/doc", "/far", "/next", "/robots.txt"}));
        VERIFY_CONTAINS(m_notices, "1 link to an anchor on its own page");
    }

    void aPageIsCountedOnceInTheSummary()
    {
        StubServer server;
        server.script("/", {linking({"/gone#a", "/gone#b", "/gone", "/doc#a", "/doc"})});
        server.script("/doc", {linking({}, "<p id=a>")});
        server.script("/gone", {response(404)});
        const QTemporaryDir folder;
        const auto file = RunFile::at(folder.filePath("run"));
        saveRun(file->path(), crawlOf(server.url()));
        QStringList headlines;
        for (const SummaryGroup &group : Summary::of(*file->rows(*file->info())).byCause)
            headlines.append(group.headline);
        QCOMPARE(headlines,
                 QStringList({"1 page is missing", "2 further links lead to pages with a problem"}));
        QCOMPARE(Summary::of(*file->rows(*file->info())).remarks.value(0).headline,
                 "2 pages share a title with another page");
    }

    void expectationsAboutContentApplyOnlyToTheSitesPages()
    {
        StubServer server(2);
        server.script(
            "/", {linking({"/draft#a", "/draft", "/draft#b", server.url("/draft", 1), "/file"}, "Imprint")});
        server.script("/draft", {linking({}, "<p id=a><p id=b>")});
        QCOMPARE(verdictsAndCauses(fetchAll(crawlOf(server.url()), {{"expect-text", {"Imprint"}}})),
                 QStringList({"ok", "mismatch expect-text", "mismatch expect-text", "ok", "ok", "ok"}));
    }

    void aListedPageCountsTheLinksToItsAnchors()
    {
        StubServer server;
        server.script("/", {linking({"/a#top"})});
        server.script("/a", {linking({})});
        QCOMPARE(outline(fetchAll(listOf({server.url(), server.url("/a"), server.url("/a")},
                                         {.readsLinks = true})),
                         server),
                 QStringList({"/ 0 ok", "/a 1 ok", "/a 1 ok", "/a#top 1 ok"}));
    }

    void secretsStayWithTheNamedOrigin()
    {
        StubServer server(2);
        const StubServer otherPort;
        const QString published = server.url("/open", 1).replace("//", "//guest:published@");
        server.script("/", {linking({"/own", server.url("/far", 1), otherPort.url(), published})});
        const QTemporaryDir folder;
        const QString path = folder.filePath("run");
        saveRun(path, crawlOf(server.url()), {{"user", {"me:secret"}}, {"header", {"X-Key: k"}}});
        QCOMPARE(server.requests("/own").first().headers["x-key"], "k");
        for (const Request &request :
             server.requests("/far") + otherPort.requests() + server.requests("/open"))
            QVERIFY(!request.headers.contains("authorization") && !request.headers.contains("x-key"));

        saveRun(path, crawlOf(server.url().replace("//", "//me:typed@")));
        QCOMPARE(server.requests("/own").last().headers["authorization"],
                 "Basic " + QByteArray("me:typed").toBase64());
        QVERIFY(!server.requests("/far").last().headers.contains("authorization"));
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray stored = file.readAll();
        QVERIFY(!stored.contains("me:typed") && !stored.contains("published"));
    }

    void aSecretThatASiteRepeatsIsSentBackButNotKept()
    {
        StubServer server(2);
        const QByteArray token = "s3cr3t+TOKEN";
        const QByteArray escaped = token.toPercentEncoding();
        server.script("/", {html(pageOf("Home", {},
                                        article() + "<a href='/own?t=" + escaped + "'>Mine " + token +
                                            "</a><a href='" + server.url("/own?t=***", 1) + "'>Bait</a>"),
                                 "Link: </p?t=" + token +
                                     ">\r\nX-Echo: " + QByteArray("me:hunter2hunter2").toBase64() + "\r\n")});
        const QTemporaryDir folder;
        const QString path = folder.filePath("run");
        const RunRows rows =
            saveRun(path, crawlOf(server.url()),
                    {{"header", {"X-Key: Bearer " + token}}, {"user", {"me:hunter2hunter2"}}});
        QCOMPARE(outline(rows, server).at(1), "/own?t=*** 1 ok");
        QCOMPARE(columnOf(rows, "link_text").at(1), "Mine ***");
        QCOMPARE(targetsAskedOf(server),
                 QByteArrayList({"/", "/own?t=***", "/own?t=" + escaped, "/robots.txt"}));
        QCOMPARE(rows.at(0).record->facts.header("link"), "</p?t=***>");
        QCOMPARE(rows.at(0).record->facts.header("x-echo"), "***");
        QVERIFY(!readFile(path).contains("s3cr3t"));
        QVERIFY(!qUncompress(rows.data().store->readWithLinks({0})->value(0).links->packedLinks)
                     .contains("s3cr3t"));

        RunWith again(rows, m_pool);
        QCOMPARE(repeat(again, {1}, {{"header", {"X-Key: Bearer " + token}}}), "");
        QVERIFY(waitForResults(again));
        QCOMPARE(server.requests("/own").size(), 2);
        QCOMPARE(verdictsAndCauses(again.rows()).at(1), "ok");
    }

    void aResumedCrawlDoesNotRequestALinkWhoseSecretIsMasked()
    {
        StubServer server;
        server.script("/", {linking({"/hold", "/done"})});
        server.script("/done", {linking({"/own?t=s3cr3t-TOKEN"})});
        const Settings secret{{"header", {"X-Key: s3cr3t-TOKEN"}}};
        RunWith resumed(fetchAll(crawlOf(server.url()), overlay(secret, {{"batch-timeout", {"2"}}})), m_pool);
        QCOMPARE(resumed.rows().count(), 3);
        server.release();
        QCOMPARE(repeat(resumed, {1}, secret), "");
        QVERIFY(waitForResults(resumed));
        QCOMPARE(outline(resumed.rows(), server).last(), "/own?t=*** 1 unchecked no-password");
        QCOMPARE(server.requests("/own").size(), 0);
    }

    void aPublicPageCannotLinkToAPrivateAddress()
    {
        StubServer proxy;
        const StubServer inside;
        qputenv("http_proxy", proxy.url("").toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv("http_proxy"); });
        proxy.script("http://public.test/", {linking({inside.url()})});
        const auto list = listOf({"http://public.test/"}, {.readsLinks = true});
        QCOMPARE(verdictsAndCauses(fetchAll(list)), QStringList({"ok", "unsure private-address"}));
        QCOMPARE(inside.connectionsMade(), 0);
        QCOMPARE(verdictsAndCauses(fetchAll(list, {{"allow-private", {}}})), QStringList({"ok", "ok"}));
    }

    void theLimitsHoldForFoundRows()
    {
        StubServer server;
        StubServer other(2);
        server.script("/", {linking(server.urls("/hold", 12) + other.urls("/hold", 12, 1))});
        const FetchPool pool(32);
        const auto run = startRun(crawlOf(server.url()), pool, {{"concurrency", {"24"}}});
        // An explicit concurrency lifts the limit of the site itself, and not those of the others.
        QTRY_VERIFY(server.active() == 12 && other.active() == 8);
        run->cancel();
        QVERIFY(waitForResults(*run) && run->wasStopped());
        QCOMPARE(other.peak(), 8);
        QCOMPARE(verdictsAndCauses(run->rows()).mid(1), QStringList(24, "unchecked stopped"));
    }

    void theDeadlineEndsACrawl()
    {
        StubServer server;
        server.script("/", {linking({"/hold", "/done", "/hold#a", "/hold#b"})});
        server.script("/done", {linking({"/x", "/y"})});
        const RunRows rows = fetchAll(crawlOf(server.url()), {{"batch-timeout", {"2"}}});
        QCOMPARE(columnOf(rows, "outcome").last(), "batch-timeout");
        QCOMPARE(rows.tally().total(), 5);
        VERIFY_CONTAINS(m_notices, "2 further links have no rows");
    }

    void aCrawlGoesOnWhenItsLimitIsRaised()
    {
        StubServer server;
        server.handle("/p", [](const Request &request) {
            return linking({"/p" + QString::number(request.target.mid(2).toInt() + 1)}, "<img src=/logo>");
        });
        const QTemporaryDir folder;
        const auto run = startRun(crawlOf(server.url("/p1")), m_pool, {{"max-pages", {"2"}}},
                                  RunFile::at(folder.filePath("run")));
        QVERIFY(waitForResults(*run));
        QCOMPARE(outline(run->rows(), server),
                 QStringList({"/p1 0 ok", "/logo 2 ok", "/p2 1 ok", "/p3 1 unchecked max-pages"}));
        VERIFY_CONTAINS(run->notices().join(' '), "Raise --max-pages");
        QCOMPARE(repeat(*run, {3}, {{"max-pages", {"3"}}}), "");
        QVERIFY(waitForResults(*run));
        QCOMPARE(outline(run->rows(), server), QStringList({"/p1 0 ok", "/logo 3 ok", "/p2 1 ok", "/p3 1 ok",
                                                            "/p4 1 unchecked max-pages"}));
        QCOMPARE(server.requests("/p").size(), 3);
    }

    void anAnchorThatIsCheckedAgainIsFetchedAgain()
    {
        StubServer server;
        server.script("/", {linking({"/doc", "/doc#a", "/doc#b"})});
        server.script("/doc", {linking({}), linking({}, "<p id=a><p id=b>")});
        const auto run = startRun(crawlOf(server.url()), m_pool, {{"inspect", {""}}});
        QVERIFY(waitForResults(*run));
        QCOMPARE(run->count(Verdict::Unsure), 2);
        QCOMPARE(repeat(*run, {2, 3}, {{"inspect", {""}}}), "");
        QVERIFY(waitForResults(*run));
        QCOMPARE(outline(run->rows(), server),
                 QStringList({"/ 0 ok", "/doc 1 ok", "/doc#a 1 ok", "/doc#b 1 ok"}));
        QCOMPARE(server.requests("/doc").size(), 2);
    }

    void aResumedCrawlEqualsOneThatWasNeverStopped_data()
    {
        QTest::addColumn<int>("seed");
        for (const int seed : {1, 2, 3, 4})
            QTest::addRow("seed %d", seed) << seed;
    }

    void aResumedCrawlEqualsOneThatWasNeverStopped()
    {
        const QFETCH(int, seed);
        QRandomGenerator random(seed);
        StubServer server;
        for (int page = 0; page < 40; ++page) {
            QStringList targets{"/p" + QString::number((page + 1) % 40)};
            for (int link = 0; link < 4; ++link)
                targets.append(QString("/p%1%2")
                                   .arg(random.bounded(44))
                                   .arg(link == 0   ? "#a"
                                        : link == 1 ? "#no"
                                                    : ""));
            const Reply reply = linking(targets, "<p id=a>");
            server.script("/p" + QByteArray::number(page), {page == 5 * seed ? heldBack(reply) : reply});
        }
        const QTemporaryDir folder;
        const auto file = RunFile::at(folder.filePath("run"));
        const Settings typed{{"inspect", {""}}};
        auto run = startRun(crawlOf(server.url("/p0")), m_pool, typed, file);
        QTRY_VERIFY(server.active() == 1 && run->progress().active == 1 &&
                    !server.requests("/p" + QByteArray::number(5 * seed)).isEmpty());
        // Destroying a run saves no more than a crash would.
        if (seed % 2 == 0) {
            run->cancel();
            QVERIFY(waitForResults(*run));
        }
        run.reset();
        server.release();

        RunWith resumed(*file->rows(*file->info()), m_pool);
        const qsizetype finished = resumed.rows().count() - resumed.count(Verdict::Unchecked);
        const qsizetype asked = server.requests("/p").size();
        QCOMPARE(repeat(resumed,
                        resumed.rows().indexesWhere([](Verdict verdict) { return !wasChecked(verdict); }),
                        typed),
                 "");
        QVERIFY(waitForResults(resumed) && finished > 0);
        const qsizetype askedOnResuming = server.requests("/p").size() - asked;

        const RunRows whole = fetchAll(crawlOf(server.url("/p0")));
        QVERIFY(askedOnResuming < server.requests("/p").size() - asked - askedOnResuming);
        const RunRows stored = *file->rows(*file->info());
        QCOMPARE(outline(stored, server), outline(whole, server));
        QCOMPARE(columnOf(stored, "found_at"), columnOf(whole, "found_at"));
        QCOMPARE(stored.at(1).linkingPages, whole.at(1).linkingPages);
    }

    void foundRowsAreComparedWithTheLastRun()
    {
        StubServer server;
        server.script("/", {linking({"/a", "/b", "/left"}), linking({"/new", "/b", "/a"})});
        server.script("/a", {response(200), response(404)});
        server.script("/b", {response(404)});
        const QTemporaryDir folder;
        const QString path = folder.filePath("run");
        saveRun(path, crawlOf(server.url()));
        const RunRows live = saveRun(path, crawlOf(server.url()));
        const auto file = RunFile::at(path);
        for (const RunRows &rows : {live, *file->rows(*file->info())}) {
            QCOMPARE(columnOf(rows, "change"), QStringList({"same", "new", "same", "broke"}));
            QCOMPARE(rows.tally().count(Change::Broke), 1);
            QCOMPARE(rows.info().comparison.removedUrls, 1);
        }
        QCOMPARE(runSql(path,
                        "SELECT change, link_text, link_count FROM results WHERE run = 2 AND \"index\" = 4",
                        3),
                 QStringList{"broke,to /a,1"});
        QCOMPARE(runSql(path, "SELECT DISTINCT run FROM page_links"), QStringList{"2"});
    }
};

BATCHFETCH_TEST(LinksTest)
#include "tst_links.moc"
