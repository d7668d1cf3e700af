#include "checks.h"
#include "report/csv.h"
#include "report/expectation.h"
#include "report/row_format.h"

#include <QBuffer>
#include <QJsonDocument>
#include <QJsonObject>

using namespace batchfetch;
using namespace std::chrono_literals;

namespace {

/// A response of `status` at /new after `hops`, or at /old if there are none.
FetchResult answered(int status, const QList<int> &hops = {})
{
    FetchResult result;
    result.url = "https://x.test/old";
    result.finalUrl = hops.isEmpty() ? result.url : "https://x.test/new";
    result.outcome = Outcome::Response;
    result.status = status;
    result.firstStatus = hops.value(0, status);
    for (const int hop : hops)
        result.redirects.append({result.url, hop});
    result.headers = {{"content-type", "text/x; a=\"b\"\x1b"}};
    result.attempts = 1;
    result.duration = 12ms;
    return result;
}

QByteArray written(const QList<FetchResult> &results, ReportFormat format)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    return writeReport(buffer, results, format) ? buffer.data() : QByteArray();
}

QString namesOf(const QList<Column> &columns)
{
    QStringList names;
    for (const Column &column : columns)
        names.append(column.name);
    return names.join(',');
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void statusesAreJudgedAndExplained()
    {
        const QList unsure{401, 403, 407, 408, 429, 503};
        for (int status = 200; status < 1000; ++status) {
            const Judgement judgement = judge(answered(status));
            if (status < 300 || status == 304) {
                QCOMPARE(judgement.verdict, Verdict::Ok);
                QCOMPARE(judgement.message, "");
            } else {
                QCOMPARE(judgement.verdict,
                         unsure.contains(status) || status > 599 ? Verdict::Unsure : Verdict::Broken);
                VERIFY_CONTAINS(judgement.message, QString::number(status));
            }
        }
        QCOMPARE(judge(answered(200, {301})).verdict, Verdict::Redirected);
        FetchResult unfollowed = answered(301);
        unfollowed.headers = {{"location", "/new"}};
        QCOMPARE(judge(unfollowed).verdict, Verdict::Redirected);
    }

    void outcomesAreJudged()
    {
        QStringList judged;
        for (int i = 0; i <= int(Outcome::Incomplete); ++i) {
            FetchResult result = answered(200);
            result.outcome = Outcome(i);
            judged.append(outcomeName(result.outcome) + '=' + verdictName(judge(result).verdict));
        }
        QCOMPARE(judged.join(' '),
                 "response=ok timeout=unsure batch-timeout=unchecked cancelled=unchecked "
                 "invalid-url=broken dns=broken connection=broken tls=broken proxy=unchecked "
                 "protocol=unsure redirect=broken incomplete=broken");
    }

    void expectationsAreChecked_data()
    {
        QTest::addColumn<FetchResult>("result");
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("judged");
        const auto row = [](const char *name, const FetchResult &result, const char *url, const char *status,
                            const char *judged) { QTest::newRow(name) << result << url << status << judged; };
        row("met", answered(200, {301}), " X.test/new#top", "301", "ok: ");
        row("path", answered(200, {301}), "/new", "301.0", "ok: ");
        row("nothing expected", answered(200, {301}), "", " ", "redirected: ");
        row("expected 410", answered(410), "", "410 Gone", "ok: ");
        row("slash", answered(200, {301}), "/new/", "",
            "mismatch: Expected https://x.test/new/ but ended at https://x.test/new.");
        row("second hop", answered(200, {301, 302}), "", "301",
            "mismatch: Expected status 301 but got 301, then 302.");
        row("no redirect", answered(200), "", "301", "mismatch: Expected status 301 but got 200.");
        row("no status", answered(200), "", "2000", "mismatch: Expected “2000”, which is not a status");
        row("no URL", answered(200), "tbd", "", "mismatch: Expected “tbd”, which is not a URL");
        row("right redirect to a 404", answered(404, {301}), "/new", "301", "broken: The page was not found");
        row("no response", FetchResult(), "/new", "301", "unchecked: ");
    }
    void expectationsAreChecked()
    {
        QFETCH(FetchResult, result);
        QFETCH(QString, url);
        QFETCH(QString, status);
        QFETCH(QString, judged);
        const Judgement judgement = judge(result, {url, status});
        VERIFY_CONTAINS(verdictName(judgement.verdict) + ": " + judgement.message, judged);
    }

    void csvIsExactly()
    {
        QCOMPARE(written({answered(200, {301, 302}), FetchResult()}, ReportFormat::CsvForExcel),
                 "\ufeffindex,url,verdict,outcome,status,first_status,final_url,redirects,redirect_chain,"
                 "content_type,"
                 "bytes,truncated,start_ms,time_ms,attempts,message\r\n"
                 "1,https://x.test/old,redirected,response,200,301,https://x.test/new,2,301 "
                 "https://x.test/old > 302 "
                 "https://x.test/old,\"text/x; a=\"\"b\"\"\ufffd\",0,false,0,12,1,\r\n"
                 "1,,unchecked,cancelled,,,,0,,,0,false,,,0,\r\n");
    }

    void jsonLinesIsExactly()
    {
        const QByteArray line = written({answered(200, {301})}, ReportFormat::JsonLines);
        const QByteArray expected =
            "{'index':1,'url':'https://x.test/old','verdict':'redirected','outcome':'response','status':200,"
            "'first_status':301,'final_url':'https://x.test/new','redirects':1,'redirect_chain':[{'url':"
            "'https://x.test/old','status':301}],'content_type':'text/x; "
            "a=\\'b\\'\ufffd','bytes':0,'truncated':false,"
            "'start_ms':0,'time_ms':12,'attempts':1,'message':null,'headers':[['content-type',"
            "'text/x; a=\\'b\\'\\u001b']],'columns':{}}\n";
        QCOMPARE(line, QByteArray(expected).replace('\'', '"'));

        FetchResult odd;
        odd.url = "=\\\n\u2028😀";
        QCOMPARE(QJsonDocument::fromJson(written({odd}, ReportFormat::JsonLines))["url"].toString(), odd.url);
    }

    void formulasAreGuarded()
    {
        const auto cell = [](QStringView text) {
            QString record;
            appendCell(record, text);
            return record;
        };
        for (const QString formula : {"=1+1", "+a", "-1+1", "@SUM(1)", "\tx", "-"})
            QCOMPARE(cell(formula), '\'' + formula);
        for (const QString harmless : {"-5", "+1.5e-3", "a=1"})
            QCOMPARE(cell(harmless), harmless);
        QCOMPARE(cell(u"=a,b"), "\"'=a,b\"");
    }

    void takenNamesGetAPrefix()
    {
        QCOMPARE(namesOf(inputColumns({"status", "Status", "x", "x", "url", "input_url"}, resultColumns())),
                 "input_status,Status,x,input_x,input_input_url,input_url");
    }

    void columnsCanBeChosen()
    {
        QCOMPARE(namesOf(*reportColumns(resultColumns(), {"Owner"}, false, {"owner", " status", "headers"})),
                 "Owner,status,headers");
        VERIFY_CONTAINS(reportColumns(resultColumns(), {}, false, {"nope"}).problem().message,
                        "choose from: index, url");
    }

    void thePolicyCanBeReplaced()
    {
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        QVERIFY(writeReport(buffer, {answered(404)}, ReportFormat::Csv, [](const FetchResult &) {
            return Judgement{Verdict::Ok, "fine"};
        }));
        VERIFY_CONTAINS(buffer.data(), ",ok,response,404,");
    }

    void aFailedWriteIsReported()
    {
        QFile full("/dev/full");
        if (!full.exists() || !full.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            QSKIP("This system has no /dev/full.");
        QVERIFY(!writeReport(full, {answered(200)}));
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "tst_report.moc"
