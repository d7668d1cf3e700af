#include "checks.h"
#include "checks/row_checker.h"
#include "pages.h"
#include "results.h"
#include "runs.h"
#include "sql.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class ExpectationsTest : public TestCase {
    Q_OBJECT

    RunRows checked(const QStringList &lines, const Settings &typed, const ListOptions &options = {})
    {
        return saveRun(m_folder.filePath(QTest::currentTestFunction()), listOf(lines, options), typed);
    }

    QTemporaryDir m_folder;

private Q_SLOTS:
    void theMessageListsEveryUnmetExpectation()
    {
        StubServer server;
        server.script("/new", {html(pageOf("New"))});
        server.script("/hidden", {html("<meta name=robots content=noindex>")});
        const RunRows rows = checked(
            {server.script("/1", {redirect(308, "/new")}), server.script("/2", {redirect(301, "/hidden")}),
             server.script("/3", {redirect(307, "/2")}),
             server.script("/4", {html("<link rel=canonical href=/new>")})},
            {{"expect-permanent", {""}}, {"expect-max-hops", {"1"}}, {"expect-indexable", {""}}});
        QCOMPARE(verdictsAndCauses(rows),
                 QStringList({"redirected", "mismatch expect-indexable", "mismatch expect-permanent",
                              "mismatch expect-indexable"}));
        QCOMPARE(columnOf(rows, "message")[2],
                 "Expected permanent redirects (301 or 308) but got 307, then "
                 "301. Expected at most 1 redirect but got 2. "
                 "Expected an indexable page but its robots directives are “noindex”.");
        VERIFY_CONTAINS(columnOf(rows, "message")[3], "its canonical URL is " + server.url("/new"));
    }

    void textsAndSourcesAreLookedFor()
    {
        StubServer server;
        const QString good = "<button>Add  to\n<b>basket</b></button><script>'Sold out TAG-42'</script>";
        const RunRows rows =
            checked({server.script("/1", {html(good)}), server.script("/2", {html(good + "SOLD&nbsp;OUT")}),
                     server.script("/3", {html("<!-- Add to basket TAG-1 -->")}),
                     server.script("/4", {response(200, "add to basket, tag-7")}),
                     server.script("/5", {html(good, {}, 404)}), server.script("/6", {html("", {}, 429)}),
                     server.script("/7", {html(good + article())}),
                     server.script("/8", {html("Sold out" + article())})},
                    {{"expect-text", {"add to basket"}},
                     {"reject-text", {"Sold out"}},
                     {"expect-source", {R"(TAG-\d+)"}},
                     {"max-bytes", {"200"}}});
        QCOMPARE(verdictsAndCauses(rows),
                 QStringList({"ok", "mismatch reject-text", "mismatch expect-text", "mismatch expect-source",
                              "broken status", "unsure rate-limited", "unsure undecided",
                              "mismatch reject-text"}));
        VERIFY_CONTAINS(columnOf(rows, "message")[6], "“Sold out”: the body was truncated");
    }

    void aRunawayPatternIsStoppedAndItsRowSaysSo()
    {
        StubServer server;
        const QByteArray trap = QByteArray(60, 'a') + 'b';
        const RunRows rows = checked({server.script("/1", {response(200, trap)}), server.url('/' + trap),
                                      server.script("/2", {response(200, "a")})},
                                     {{"expect-source", {"(a+)+$"}}, {"skip", {"(a+)+$"}}});
        QCOMPARE(verdictsAndCauses(rows),
                 QStringList({"unsure undecided", "unchecked bad-expectation", "ok"}));
        QCOMPARE(columnOf(rows, "message").filter("match limit").size(), 2);

        const QStringList many = verdictsAndCauses(checked(
            QStringList(500, server.url('/' + trap)) + QStringList{server.url("/aa"), server.url("/2")},
            {{"skip", {"(a+)+$"}}}));
        QCOMPARE(many.count("unchecked bad-expectation"), 500);
        QCOMPARE(many.last(2), QStringList({"skipped skip", "ok"}));
    }

    void aCellOverridesTheFlag()
    {
        StubServer server;
        const QString kettle = server.script("/kettle", {html("Kettle, in stock")});
        const QString gone = server.script("/gone", {html("Gone", {}, 410)});
        const RunRows rows =
            checked({"url,code,says,also", kettle + ",,kettle,in stock", kettle + ",,kettle,sold",
                     kettle + ",,,", gone + ",410,gone,", gone + ",,gone,"},
                    {{"expect-status", {"2xx"}}, {"expect-text", {"Teapot"}}, {"expect-indexable", {""}}},
                    {.expectStatusColumn = "code", .expectTextColumns = {"says", "also"}});
        QCOMPARE(verdictsAndCauses(rows), QStringList({"ok", "mismatch expect-text", "mismatch expect-text",
                                                       "ok", "mismatch expect-status"}));
        QCOMPARE(rows.file()->info()->layout.expectTextNames(), QStringList({"says", "also"}));
    }

    void certificateExpiryIsCheckedForAnyStatus()
    {
        FetchResult facts = answered(403);
        QCOMPARE(makeRecord(facts, {.certificateDays = 14}).causeCode(), "status");
        facts.certificateExpiry = QDateTime::currentDateTimeUtc().addDays(14).addSecs(-3600);
        QCOMPARE(makeRecord(facts, {.certificateDays = 13}).causeCode(), "status");
        const RowRecord record = makeRecord(facts, {.certificateDays = 14});
        QCOMPARE(record.causeCode(), "expect-cert-days");
        VERIFY_CONTAINS(record.judgement.message, facts.certificateExpiry.date().toString(Qt::ISODate));
    }

    void aSkippedRowKeepsItsPlaceAndHidesNoChange()
    {
        StubServer server;
        const QStringList lines{"n,url",
                                "1," + server.script("/private/a%20b", {response(404)}).replace("%20", " "),
                                "2,",
                                "3,MAILTO:a@x.test",
                                "4,tel:123",
                                "5,htp://x.test/",
                                "6," + server.url()};
        checked(lines, {});
        const RunRows rows = checked(lines, {{"skip", {"nothing", "/a%20b$"}}, {"skip-non-web", {""}}});
        QCOMPARE(verdictsAndCauses(rows), QStringList({"skipped skip", "skipped non-web", "skipped non-web",
                                                       "skipped non-web", "broken invalid-url", "ok"}));
        QCOMPARE(columnOf(rows, "outcome").first(), "cancelled");
        QCOMPARE(server.requests("/private").size(), 1);
        QCOMPARE(rows.tally().notPassed(), 1);
        QCOMPARE(runSql(m_folder.filePath(QTest::currentTestFunction()),
                        "SELECT change FROM results WHERE run = 2"),
                 columnOf(rows, "change"));
        QCOMPARE(columnOf(checked(lines, {}), "change").first(), "same");
    }

    void impossibleChecksAreRefused()
    {
        const auto refusal = [](const Settings &typed) {
            const auto settings = RunSettings::from(typed, Naming::Flags);
            return settings ? QString() : settings.problem().message;
        };
        VERIFY_CONTAINS(refusal({{"expect-status", {"fine"}}}), "--expect-status must be a status");
        VERIFY_CONTAINS(refusal({{"reject-text", {" "}}}), "--reject-text must not be empty");
        VERIFY_CONTAINS(refusal({{"skip", {"*.pdf"}}}), "--skip must be a regular expression");
        VERIFY_CONTAINS(refusal({{"expect-source", {"a"}}, {"head", {""}}}),
                        "cannot be used with --expect-source");
        const auto list = listOf({"url,says", "x.test,a"}, {.expectTextColumns = {"says"}});
        VERIFY_CONTAINS(prepareRun(requestOf(list, {{"head", {""}}})).problem().message,
                        "a column of expected texts");
    }
};

BATCHFETCH_TEST(ExpectationsTest)
#include "tst_expectations.moc"
