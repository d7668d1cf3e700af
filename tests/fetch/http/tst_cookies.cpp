#include "checks.h"
#include "fetch/http/cookie_jar.h"

using namespace batchfetch;
using namespace batchfetch::test;

class CookiesTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void theRulesAreThoseOfRfc6265_data()
    {
        QTest::addColumn<QByteArray>("set");
        QTest::addColumn<QString>("url");
        QTest::addColumn<QByteArray>("sent");
        const auto row = [](const QByteArray &set, const char *url, const QByteArray &sent) {
            QTest::addRow("%s for %s", set.constData(), url) << set << url << sent;
        };
        row("a=1", "www.a.test/dir", "a=1");
        row("a=1", "www.a.test/dir/x/y", "a=1");
        row("a=1", "www.a.test/directory", "");
        row("a=1; Path=x", "www.a.test/dir", "a=1");
        row("a=1; Path=/x/", "www.a.test/x", "");
        row("a=1; Path=/|b=2", "www.a.test/dir/", "b=2; a=1");
        row("a=1", "sub.www.a.test/dir", "");
        row("a=1; Domain=.A.test", "other.a.test/dir", "a=1");
        row("a=1; Domain=b.test", "b.test/dir", "");
        row("a=1; Domain=test", "b.test/dir", "");
        row("a=1; Secure", "www.a.test/dir", "");
        row("a=1|a=2; Max-Age=0", "www.a.test/dir", "");
        row("a=1; Max-Age=soon", "www.a.test/dir", "a=1");
        row("a=1; Max-Age=99999999999999999999", "www.a.test/dir", "a=1");
        row("a=1; Expires=Thu, 01 Jan 2015 00:00:00 GMT", "www.a.test/dir", "");
        row("a=1; Max-Age=60; Expires=Thu, 01 Jan 2015 00:00:00 GMT", "www.a.test/dir", "a=1");
        row("a=1; Expires=never", "www.a.test/dir", "a=1");
    }
    void theRulesAreThoseOfRfc6265()
    {
        QFETCH(QByteArray, set);
        QFETCH(QString, url);
        CookieJar jar;
        for (const QByteArray &cookie : set.split('|'))
            jar.store(*parseUrl(u"https://www.a.test/dir/page?q=/"), cookie);
        QTEST(jar.headerFor(*parseUrl(QString("http://" + url))), "sent");
    }
};

BATCHFETCH_TEST(CookiesTest)
#include "tst_cookies.moc"
