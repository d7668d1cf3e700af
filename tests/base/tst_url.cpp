#include "base/url/host.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "checks.h"
#include "fetch/http/request_plan.h"

using namespace batchfetch;

class UrlTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
    void isSentAsABrowserWould_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("sent");
        QTest::addColumn<QString>("repair");
        const auto row = [](const char *typed, const char *sent, const char *repair = "") {
            QTest::newRow(typed) << typed << sent << repair;
        };
        row("HTTPS://Example.TEST:443", "https://example.test/");
        row("http://example.test:80?q#part", "http://example.test/?q");
        row(" <https://example.test/a>\u200b", "https://example.test/a");
        row("https://bücher.test/żółw", "https://xn--bcher-kva.test/%C5%BC%C3%B3%C5%82w");
        row("https://a.test/a%2Fb?u=x%2By+z", "https://a.test/a%2Fb?u=x%2By+z");
        row("https://a.test/x/%2e%2E/y/./z/..", "https://a.test/y/");
        row("https://a.test/../../a", "https://a.test/a");
        row("https://u:p@x@a.test/", "https://a.test/");
        row("http://[::1]:8080", "http://[::1]:8080/");
        row("http://0x7f.1/", "http://127.0.0.1/");
        row("http://1.2.3.4./", "http://1.2.3.4/");
        row("https://r3---sn_x.test./", "https://r3---sn_x.test./");
        row("https://a.test/?a=%20&b=100%", "https://a.test/?a=%20&b=100%25", "stray %");
        row("https://a.test/my file", "https://a.test/my%20file", "space");
        row(R"(https://a.test\x\y?q=\)", "https://a.test/x/y?q=%5C", "Changed \\");
        row("example.test/a", "https://example.test/a", "Added https://");
        row("example.test:443", "https://example.test/", "Added https://");
        row("example.test:8080", "http://example.test:8080/", "Added http://");
        row("localhost", "http://localhost/", "Added http://");
        row("10.0.0.1/a", "http://10.0.0.1/a", "Added http://");
        row("https://u:***@a.test/", "https://a.test/", "password is hidden");
    }
    void isSentAsABrowserWould()
    {
        QFETCH(QString, typed);
        QFETCH(QString, repair);
        const auto url = parseUrl(typed);
        QVERIFY(url);
        QTEST(url->asSent(), "sent");
        QCOMPARE(url->repairs.isEmpty(), repair.isEmpty());
        VERIFY_CONTAINS(url->repairs, repair);
        QCOMPARE(hostOf(typed), url->host);
    }

    void isRefusedWithItsCause_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char *typed, const char *cause) {
            QTest::addRow("[%s]", typed) << typed << cause;
        };
        row("", "no URL");
        row("http://", "no host");
        row("http:/a.test", "Two slashes");
        row("file:///etc/hosts", "“file:”");
        row("mailto:a@a.test", "“mailto:”");
        row("/path", "base URL");
        row("just words", "not a web address");
        row("1.50", "not a web address");
        row("a@a.test", "not a web address");
        row("http://a.test:99999", "port");
        row("http://-a.test/", "hyphen");
        row("http://a b.test/", "host name");
        row("http://a.test/caf\ufffd", "encoding");
        row("http://a.test/a\nb", "line break");
        QTest::newRow("too long") << "http://a.test/" + QString(maxUrlLength, 'x') << "64 KiB";
    }
    void isRefusedWithItsCause()
    {
        QFETCH(QString, typed);
        QFETCH(QString, cause);
        const auto url = parseUrl(typed);
        QVERIFY(!url);
        VERIFY_CONTAINS(url.problem().message, cause);
        QCOMPARE(hostOf(typed), "");
    }

    void credentialsAreDecoded()
    {
        QCOMPARE(parseUrl(u"http://me%40home:p@ss%@a.test")->credentials, "me@home:p@ss%");
        QCOMPARE(parseUrl(u"http://token@a.test")->credentials, "token:");
        QCOMPARE(parseUrl(u"http://me:***@a.test")->credentials, "");
    }

    void passwordsAreMasked_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("masked");
        const auto row = [](const char *text, const char *masked) { QTest::newRow(text) << text << masked; };
        const auto unchanged = [&](const char *text) { row(text, text); };
        row("http://u:secret@a.test/", "http://u:***@a.test/");
        row("ftp://u:se@cret@a.test", "ftp://u:***@a.test");
        row("http://u:se/cr#et@a.test/", "http://u:***@a.test/");
        row("http://u:1234@a.test/", "http://u:***@a.test/");
        row("http://u:two words@a.test/", "http://u:***@a.test/");
        row("u:secret@a.test/x", "u:***@a.test/x");
        row("http://user:12,34@a.test/", "http://user:***@a.test/");
        row("http://Jo Doe:p@ss,word@a.test/", "http://Jo Doe:***@a.test/");
        row("//u:secret@a.test/", "//u:***@a.test/");
        unchanged("mailto:me@a.test");
        unchanged("http://a.test:8080/@me");
        unchanged("http://a.test/x:y@z");
        unchanged("http://[::1]/@me");
    }
    void passwordsAreMasked()
    {
        QFETCH(QString, text);
        QTEST(maskPasswords(text), "masked");
        QTEST(displayUrl(text), "masked");
    }

    void maskingAListKeepsItsOtherCells()
    {
        QCOMPARE(maskPasswords("x,http://u:a@a.test,me@b.test\n\"http://v:b,c@c.test\"", ','),
                 "x,http://u:***@a.test,me@b.test\n\"http://v:***@c.test\"");
        for (const QString line : {"https://a.test,Acme: Home,bob@x.test", "http://a.test:8080,me@a.test",
                                   "https://a.test Note: ask bob@x.test"})
            QCOMPARE(maskPasswords(line), line);
        QCOMPARE(maskPasswords("https://a.test;Re:quote;/contact;bob@x.test", ';'),
                 "https://a.test;Re:quote;/contact;bob@x.test");
        QCOMPARE(displayUrl("http://jo.doe:12,34@a.test"), "http://jo.doe:***@a.test");
    }

    void credentialsStayWithTheirOrigin()
    {
        const auto shares = [](QStringView from, QStringView to) {
            return sharesCredentials(*parseUrl(from), *parseUrl(to));
        };
        QVERIFY(shares(u"http://a.test/x", u"http://A.test:80/y"));
        QVERIFY(shares(u"http://a.test", u"https://a.test"));
        QVERIFY(!shares(u"https://a.test", u"http://a.test"));
        QVERIFY(!shares(u"http://a.test:8080", u"https://a.test:8080"));
        QVERIFY(!shares(u"http://a.test", u"http://a.test:8080"));
        QVERIFY(!shares(u"http://a.test", u"http://www.a.test"));
    }

    void aTokenInAUrlIsMaskedAndNotSent()
    {
        for (const char *login : {"hush", "hush:", "ghp_hush0123456789abcdef:x-oauth-basic"}) {
            const QString url = QString("https://%1@x.test/a").arg(login);
            QCOMPARE(displayUrl(url), "https://***@x.test/a");
            QCOMPARE(maskPasswords("see " + url + " now"), "see https://***@x.test/a now");
        }
        QVERIFY(hasMaskedPassword(u"https://***@x.test/a"));
        QCOMPARE(parseUrl(u"https://***@x.test/a")->credentials, "");
        for (const char *text : {"https://x.test, me@x.test", "ssh://git@x.test/a", "https://x.test/@me"})
            QCOMPARE(maskPasswords(text), text);
    }

    void otherSchemesAreNotMistakenForTypos()
    {
        for (const QString link :
             {"mailto:a@x.test", "tel:123", "FTP://x.test", "store-app://item/1", "com.x.app://cb",
              "spotify:track:1", "git+https://x.test", "ssh://x.test", "feed:https://x.test",
              "maps:q=New York", "tg:123", "microsoft-edge:https://x.test", "com.x.app:/cb",
              "facetime-audio:a@x.test"})
            QVERIFY2(isNonWebLink(link), qPrintable(link));
        for (const QString text :
             {"htp://x.test", "htps://x.test", "ttps://x.test", "hhttp://x.test", "httpd://x.test",
              "htto://x.test", "HTTP:/x.test", "intranet:8080/a", "x.test:/a", "me:pw@x.test", "Note: see",
              R"(C:\a)", "url:https://x.test", "URL:x.test/a", "ht://x.test", "hrrp://x.test",
              "intranet:808O/a", "my-host:80", ""})
            QVERIFY2(!isNonWebLink(text), qPrintable(text));
    }

    void privateAddressesAreKnown()
    {
        for (const char *address :
             {"127.1.2.3", "10.0.0.1", "172.31.0.1", "192.168.0.1", "169.254.0.1", "100.127.0.1", "0.0.0.0",
              "::", "::1", "fd00::1", "fe80::1", "::ffff:10.0.0.1"})
            QVERIFY2(isPrivate(QHostAddress(address)), address);
        for (const char *address :
             {"203.0.113.1", "172.32.0.1", "100.128.0.1", "2001:db8::1", "::ffff:203.0.113.1"})
            QVERIFY2(!isPrivate(QHostAddress(address)), address);
        QVERIFY(isUnspecified(QHostAddress("::")) && isUnspecified(QHostAddress("::ffff:0.0.0.0")));
    }

    void aSiteIsARegistrableDomain()
    {
        QCOMPARE(siteOf("a.b.example.co.uk"), "example.co.uk");
        QCOMPARE(siteOf("www.example.com."), "example.com");
        QCOMPARE(siteOf("docs.me.github.io"), "me.github.io");
        QCOMPARE(siteOf("shop.site.test"), "site.test");
        QCOMPARE(siteOf("127.0.0.2"), "127.0.0.2");
    }
};

BATCHFETCH_TEST(UrlTest)
#include "tst_url.moc"
