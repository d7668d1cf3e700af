#include "checks.h"
#include "fetch/report/cells.h"
#include "results.h"
#include "this_system.h"

#include <batchfetch/report.h>

#include <QBuffer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

QByteArray written(const QList<FetchResult> &results, ReportFormat format)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    return writeReport(buffer, results, format) ? buffer.data() : QByteArray();
}

} // namespace

class ReportTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void statusesAreJudgedAndExplained()
    {
        const auto verdictOf = [](int status) {
            if (status == 511)
                return Verdict::Unchecked;
            const bool isRefusal = (status / 100 == 4 && status != 404 && status != 410) || status == 503 ||
                                   status == 505 || status > 599;
            return isRefusal ? Verdict::Unsure : Verdict::Broken;
        };
        for (int status = 200; status < 1000; ++status) {
            const Judgement judgement = judge(answered(status));
            if (status < 300 || status == 304) {
                QCOMPARE(judgement.verdict, Verdict::Ok);
                QCOMPARE(judgement.message, "");
            } else {
                QCOMPARE(judgement.verdict, verdictOf(status));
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
        for (const QString formula : {"=1+1", "+a", "-1+1", "@SUM(1)", "\tx", "-", "＝1", "＠x"})
            QCOMPARE(cell(formula), '\'' + formula);
        for (const QString harmless : {"-5", "+1.5e-3", "a=1"})
            QCOMPARE(cell(harmless), harmless);
        QCOMPARE(cell(u"\n=a"), "\"'\n=a\"");
        QCOMPARE(cell(u"x;=1;－2;y"), "x;'=1;'－2;y");
        QCOMPARE(cell(u"=a,b"), "\"'=a,b\"");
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

    void aFailedWriteIsReported_data()
    {
        QTest::addColumn<int>("rows");
        QTest::addColumn<bool>("buffered");
        QTest::newRow("all in the buffer") << 1 << true;
        QTest::newRow("more than the buffer") << 1000 << true;
        QTest::newRow("unbuffered") << 1 << false;
    }
    void aFailedWriteIsReported()
    {
        NEEDS_FILE_SIZE_LIMIT;
        QFETCH(int, rows);
        QFETCH(bool, buffered);
        const QTemporaryDir folder;
        QFile file(folder.filePath("report.csv"));
        QVERIFY(file.open(buffered ? QIODevice::WriteOnly : QIODevice::WriteOnly | QIODevice::Unbuffered));
        const bool succeeded = [&] {
            const FileSizeLimit limit(200);
            return writeReport(file, QList<FetchResult>(rows, answered(200)));
        }();
        QVERIFY(!succeeded);
        QCOMPARE(file.errorString(), qt_error_string(EFBIG));
    }

    void secretsAreNotWritten()
    {
        FetchResult result = answered(401);
        result.url = "https://hush@x.test/";
        result.headers = {{"set-cookie", "id=hush; Secure"},
                          {"x-auth-token", "hush"},
                          {"x-api-key", "hush"},
                          {"x-who", "Bearer hush"},
                          {"x-id", "eyJhush.a.b"},
                          {"www-authenticate", "Basic realm=x"},
                          {"access-control-allow-credentials", "allowed"}};
        QBuffer out;
        QVERIFY(out.open(QIODevice::WriteOnly) && writeReport(out, {result}, ReportFormat::JsonLines));
        QVERIFY2(!out.data().contains("hush"), out.data().constData());
        for (const char *kept : {"https://***@x.test/", "id=***; Secure", "Basic realm=x", "allowed"})
            VERIFY_CONTAINS(out.data(), kept);
    }
};

BATCHFETCH_TEST(ReportTest)
#include "tst_report.moc"
