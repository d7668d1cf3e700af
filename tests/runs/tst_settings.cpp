#include "checks.h"
#include "files.h"
#include "runs.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class SettingsTest : public TestCase {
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
        row("resolve", "a.test:192.0.2.1", "--resolve must look like HOST:PORT:ADDRESS");
        row("connect-to", "a.test:b.test", "--connect-to must look like");
        row("cacert", __FILE__, "no certificate");
    }
    void aBadValueIsNamed()
    {
        QFETCH(QString, name);
        QFETCH(QString, value);
        QFETCH(QString, message);
        const auto options = RunSettings::from({{name, {value}}}, Naming::Flags);
        QVERIFY(!options);
        VERIFY_CONTAINS(options.problem().message, message);
        QVERIFY(!options.problem().message.contains("secret"));
    }

    void aHeaderForSeveralHostsIsRefused()
    {
        const ListCounts mixed = ListCounts::of({"a.test", "b.test"});
        const RunSettings settings = settingsOf({{"header", {"X-Preview: hush"}}});
        VERIFY_CONTAINS(settings.optionsFor(mixed).problem().message, "--auth-host");
        QVERIFY(settings.optionsFor(ListCounts::of({"a.test", "a.test/2"})));
        QVERIFY(settingsOf({{"header", {"X-Preview: hush"}}, {"auth-host", {"*"}}}).optionsFor(mixed));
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
        QCOMPARE(stated.size(), 8);
        QCOMPARE(values(settingsOf().options), values(settingsOf(stated).options));
        QCOMPARE(settingsOf({{"save-bodies", {"x"}}}).options.maxBytes, 0);
    }

    void aSingleHostFollowsAGivenConcurrency()
    {
        const auto perHost = [](const Settings &settings, qsizetype hosts) {
            const auto options = settingsOf(settings).optionsFor({.hosts = hosts});
            return options ? options->perHost : -1;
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
            writeFile(folder.filePath("headers"), "\xef\xbb\xbfX-A: 1\r\n\r\nX-B:two: parts\r\n");
        QCOMPARE(settingsOf({{"header", {'@' + file}}}).options.headers,
                 QList<Header>({{"X-A", "1"}, {"X-B", "two: parts"}}));
    }

    void secretsAreNotKept()
    {
        const Settings typed{
            {"user", {"a:b"}}, {"header", {"A: b"}}, {"proxy", {"socks5://a:b@c@p:1"}}, {"retries", {"2"}}};
        QCOMPARE(withoutSecrets(typed), Settings({{"proxy", {"socks5://p:1"}}, {"retries", {"2"}}}));
    }
};

BATCHFETCH_TEST(SettingsTest)
#include "tst_settings.moc"
