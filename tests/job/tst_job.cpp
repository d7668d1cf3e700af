#include "checks.h"
#include "files.h"
#include "job/progress_text.h"
#include "job/tally.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace std::chrono_literals;

class JobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBadValueIsNamed_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const char *value, const char *message) {
            QTest::addRow("%s %s", name, value) << name << value << message;
        };
        row("concurrency", "257", "--concurrency must be a whole number from 1 to 256, not “257”.");
        row("per-host", "1.5", "whole number");
        row("timeout", "0", "above 0");
        row("timeout", "nan", "must be seconds");
        row("timeout", "2,5", "such as 2.5");
        row("batch-timeout", "1e99", "from 0 to 1,000,000");
        row("header", "secret", "Name: value");
        row("header", "A: secret\r\nB: 2", "one line");
        row("header", "@/no/such/file", "cannot be read");
        row("user", "secret", "name:password");
        row("proxy", "ftp://a:secret@p", "socks5://");
        row("cacert", __FILE__, "no certificate");
    }
    void aBadValueIsNamed()
    {
        QFETCH(QString, name);
        QFETCH(QString, value);
        QFETCH(QString, message);
        const auto options = toFetchOptions({{name, {value}}}, Naming::Flags);
        QVERIFY(!options);
        VERIFY_CONTAINS(options.problem().message, message);
        QVERIFY(!options.problem().message.contains("secret"));
    }

    void statedDefaultsAreTheRealOnes()
    {
        Settings stated;
        for (const Setting &setting : allSettings()) {
            if (!setting.fallback.isEmpty() && setting.fallback.front().isDigit())
                stated.insert(setting.name, {setting.fallback});
        }
        const auto values = [](const FetchOptions &o) {
            return QList<qint64>{o.concurrency,       o.perHost,      o.timeout.count(), o.retries,
                                 o.hostDelay.count(), o.maxRedirects, o.maxBytes};
        };
        QCOMPARE(stated.size(), 7);
        QCOMPARE(values(*toFetchOptions({}, Naming::Flags)), values(*toFetchOptions(stated, Naming::Flags)));
        QCOMPARE(toFetchOptions({{"save-bodies", {"x"}}}, Naming::Flags)->maxBytes, 0);
    }

    void aSingleHostFollowsAGivenConcurrency()
    {
        const auto perHost = [](const Settings &settings, qsizetype hosts) {
            FetchOptions options = *toFetchOptions(settings, Naming::Flags);
            return fitToList(options, settings, {.hosts = hosts}, Naming::Flags) ? -1 : options.perHost;
        };
        QCOMPARE(perHost({}, 1), 8);
        QCOMPARE(perHost({{"concurrency", {"20"}}}, 1), 20);
        QCOMPARE(perHost({{"concurrency", {"20"}}}, 2), 8);
        QCOMPARE(perHost({{"concurrency", {"20"}}, {"per-host", {"2"}}}, 1), 2);
        QCOMPARE(perHost({{"header", {"cookie: a"}}}, 2), -1);
    }

    void headersComeFromAFile()
    {
        const QTemporaryDir folder;
        const QString file =
            test::writeFile(folder.filePath("headers"), "\xef\xbb\xbfX-A: 1\r\n\r\nX-B:two: parts\r\n");
        QCOMPARE(toFetchOptions({{"header", {'@' + file}}}, Naming::Flags)->headers,
                 QList<Header>({{"X-A", "1"}, {"X-B", "two: parts"}}));
    }

    void secretsAreNotKept()
    {
        const Settings typed{
            {"user", {"a:b"}}, {"header", {"A: b"}}, {"proxy", {"socks5://a:b@c@p:1"}}, {"retries", {"2"}}};
        QCOMPARE(withoutSecrets(typed), Settings({{"proxy", {"socks5://p:1"}}, {"retries", {"2"}}}));
    }

    void theSummaryCountsAndHints()
    {
        Tally tally;
        const FetchOptions options = *toFetchOptions({}, Naming::Flags);
        ReportRow row;
        row.verdict = Verdict::Ok;
        tally.add(row);
        QCOMPARE(tally.hints(options, {100, 0, 20, 5}, Naming::Flags), QStringList());
        VERIFY_CONTAINS(tally.hints(options, {100, 0, 1, 100}, Naming::Flags).join(' '), "--per-host");

        ReportRow retried = row;
        retried.result.attempts = 2;
        tally.add(retried);
        QCOMPARE(tally.hints(options, {100, 0, 1, 100}, Naming::Flags), QStringList());
        tally.remove(retried);

        row.verdict = Verdict::Unsure;
        row.result.status = 429;
        tally.add(row);
        QCOMPARE(tally.summary(2100ms), "2 URLs in 2.1 s: 1 ok, 1 unsure.");
        VERIFY_CONTAINS(tally.hints(options, {}, Naming::Flags).join(' '),
                        "1 row was rate limited. Try --retries");
        VERIFY_CONTAINS(tally.hints(options, {}, Naming::Labels).join(' '), "Try “Retries”");
    }

    void progressIsPutIntoWords()
    {
        QCOMPARE(ProgressText().describe({3000, 200, 8, Progress::Wait::PerHostLimit}, 10s),
                 "200 of 3,000 done · 8 active · 20/s · 2 min 20 s left · at the per-host limit");
        QCOMPARE(ProgressText().describe({201, 200, 1}, 10s), "200 of 201 done · 1 active · 20/s");
        QCOMPARE(ListShape::of({"a.test", "b.test", "A.test:81", "?"}).describe(),
                 "4 URLs on 2 hosts, 1 invalid");
    }
};

QTEST_GUILESS_MAIN(JobTest)
#include "tst_job.moc"
