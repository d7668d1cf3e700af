#include "checks.h"
#include "files.h"
#include "runs.h"
#include "runs/settings/cookie_file.h"
#include "sites.h"

#include <QStringEncoder>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class CookieFileTest : public TestCase {
    Q_OBJECT

    static QString cookiesIn(const QByteArray &file)
    {
        const auto cookies = parseCookieFile(file);
        QStringList all;
        for (const QNetworkCookie &cookie : cookies ? cookies->cookies : QList<QNetworkCookie>())
            all.append(QString::fromUtf8(cookie.toRawForm()));
        return cookies ? all.join(" | ") : cookies.problem().message;
    }

    [[nodiscard]] Settings withSession(const QByteArray &path = "/") const
    {
        const QByteArray line = "127.0.0.1\tFALSE\t" + path + "\tFALSE\t0\tid\thush-hush-hush\n";
        return {{"inspect", {""}},
                {"concurrency", {"1"}},
                {"cookies", {writeFile(m_folder.filePath("cookies.txt"), line)}}};
    }

    QTemporaryDir m_folder;

private Q_SLOTS:
    void itIsReadAsCurlReadsIt()
    {
        const QString file = "# Netscape HTTP Cookie File\n\n#HttpOnly_.a.test\tTRUE\t/x\tTRUE\t0\tid\t1\n"
                             "A.test\tFALSE\t/\tFALSE\t1\told\t2\nb.test\tFALSE\t/\tFALSE\t0\tempty\t\n"
                             "Set-Cookie: c=3; Domain=c.test\n";
        const QString wanted = "id=1; secure; HttpOnly; domain=.a.test; path=/x | empty=; domain=b.test; "
                               "path=/ | c=3; domain=.c.test";
        QCOMPARE(cookiesIn(file.toUtf8()), wanted);
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QCOMPARE(cookiesIn(utf16(QString(file).replace("\n", "\r\n"))), wanted);
    }

    void oddLinesDoNotSpoilTheRest()
    {
        const auto cookies =
            parseCookieFile("junk\na.test\tFALSE\tFALSE\t0\tname\tM\xFCller\n"
                            "a.test\tFALSE\t/\tFALSE\t0\tgone\t1\na.test\tFALSE\t/\tFALSE\t1\tgone\t\n");
        QCOMPARE(cookies->cookies.size(), 1);
        QCOMPARE(cookies->cookies.first().toRawForm(), QByteArray("name=M\xFCller; domain=a.test; path=/"));
    }

    void aSkippedLineIsReported()
    {
        const StubServer server;
        const FetchPool pool(2);
        const QString jar = writeFile(m_folder.filePath("odd"),
                                      "a.test\tFALSE\t/\tFALSE\t0\ta\t1\na.test FALSE / FALSE 0 b 2\n");
        const auto run = startRun(listOf({server.url()}), pool, {{"cookies", {jar}}});
        QVERIFY(waitForResults(*run));
        QCOMPARE(run->notices(), QStringList{"Line 2 of the cookie file is no cookie, and was skipped."});
    }

    void onlyValuesThatCouldBeSecretsAreMasked()
    {
        StubServer server;
        const QString jar = writeFile(
            m_folder.filePath("jar"),
            "127.0.0.1\tFALSE\t/\tFALSE\t0\tx\ta1b2c3d4e5f6=\n"
            "b.test\tFALSE\t/\tFALSE\t0\tconsent\taccepted\nb.test\tFALSE\t/\tFALSE\t0\tday\t20261231\n");
        server.script("/b?s=a1b2c3d4e5f6%3D", {html(pageOf("Cards accepted 20261231"))});
        const RunRows rows = saveRun(m_folder.filePath("masked"),
                                     listOf({server.script("/a", {redirect(301, "/b?s=a1b2c3d4e5f6%3D")})}),
                                     {{"inspect", {""}}, {"cookies", {jar}}});
        QCOMPARE(columnOf(rows, "page_title"), QStringList{"Cards accepted 20261231"});
        QCOMPARE(columnOf(rows, "final_url"), QStringList{server.url("/b?s=***")});
        QCOMPARE(columnOf(rows, "updated_url"), QStringList{server.url("/a")});
        QVERIFY(!readFile(m_folder.filePath("masked")).contains("a1b2c3"));
    }

    void aFileWithoutCookiesIsRefusedButNotQuoted()
    {
        const QString spaced = cookiesIn("# Cookies\na.test FALSE / FALSE 0 id hush\n");
        QVERIFY2(spaced.contains("line 2") && !spaced.contains("hush"), qPrintable(spaced));
        VERIFY_CONTAINS(cookiesIn(R"([{"name": "id"}])"), "JSON");
        VERIFY_CONTAINS(cookiesIn("Set-Cookie: id=hush"), "line 1");
    }

    void eachRowGetsItsOwnCopyWhereTheyMatch()
    {
        StubServer server(2);
        const QString path = m_folder.filePath("runs");
        const QStringList urls{
            server.script("/in/a", {redirect(302, "/in/b", "Set-Cookie: id=new; Path=/in\r\n")}),
            server.script("/in/c", {html(pageOf("Yours is hush-hush-hush"))}), server.url("/out"),
            server.url("/in/d", 1)};
        const RunRows rows = saveRun(path, listOf(urls), withSession("/in"));
        QByteArrayList sent;
        for (const char *target : {"/in/a", "/in/b", "/in/c", "/out", "/in/d"})
            sent.append(server.requests(target).value(0).headers.value("cookie"));
        QCOMPARE(sent, QByteArrayList({"id=hush-hush-hush", "id=new", "id=hush-hush-hush", "", ""}));
        QCOMPARE(columnOf(rows, "page_title")[1], "Yours is ***");
        QVERIFY(!readFile(path).contains("hush"));
        QCOMPARE(rows.info().settings.secrets, QStringList{"cookies"});
    }

    void aCrawlDoesNotLogOutAndNoticesALostSession()
    {
        StubServer server;
        server.script("/account/orders", {redirect(302, "/login")});
        server.script("/login", {html(pageOf("Sign in", {}, "<input type=password>"))});
        const auto list =
            listOf({server.script("/", {linking({"/logout", "/account/orders", "/how-to-log-out"})})},
                   {.crawls = true});
        QCOMPARE(verdictsAndCauses(saveRun(m_folder.filePath("in"), list, withSession())),
                 QStringList({"ok", "skipped skip", "unsure to-login", "ok"}));
        QVERIFY(server.requests("/logout").isEmpty());
        QCOMPARE(verdictsAndCauses(saveRun(m_folder.filePath("out"), list, {{"inspect", {""}}})),
                 QStringList({"ok", "ok", "redirected", "ok"}));
    }
};

BATCHFETCH_TEST(CookieFileTest)
#include "tst_cookie_file.moc"
