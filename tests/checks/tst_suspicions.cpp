#include "checks.h"
#include "checks/suspicion/phrases.h"
#include "pages.h"
#include "read_page.h"

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

/// `urls` are the requested URLs in order. A path is resolved against acme.test.
QString suspectedCause(const QString &page, QStringList urls = {"/x"})
{
    urls.replaceInStrings(QRegularExpression("^/"), "https://acme.test/");
    FetchResult response = pageResponse({}, urls.takeLast());
    for (const QString &url : std::as_const(urls))
        response.redirects.append({url, 301});
    return suspicionOf(readPage(page.toUtf8(), response), RedirectChain(response))
        .value_or(Suspicion())
        .cause.code();
}

/// Returns the `headings` that do not give `cause` both as a title and as a first heading.
QString misjudged(const QString &cause, const QStringList &headings, const QString &body = article())
{
    QStringList wrong = headings;
    wrong.removeIf([&](const QString &heading) {
        return suspectedCause(pageOf(heading, {}, body)) == cause &&
               suspectedCause(pageOf("Acme", heading, body)) == cause;
    });
    return wrong.join('\n');
}

} // namespace

class SuspicionsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void everyPhraseIsAValidPattern() { QCOMPARE(Phrases::errors(), QStringList()); }

    void soft404sAreDetected()
    {
        QCOMPARE(misjudged("soft-404", {"404",
                                        "404 Not Found",
                                        "Error 404 (Not Found)!!!",
                                        "404: This page could not be found.",
                                        "Page not found – Acme – Tools for every trade",
                                        "Oops! That page can’t be found.",
                                        "Acme :: Page Not Found",
                                        "Acme: page not found",
                                        "Page not found | Example",
                                        "Best Tools - Page Not Found",
                                        "404 - File or directory not found.",
                                        "Not Found | Acme Tools",
                                        "HTTP Status 404 – Not Found",
                                        "The resource cannot be found.",
                                        "The page you were looking for doesn't exist (404)",
                                        "Sorry, we couldn't find that page",
                                        "We can't find the page you're looking for.",
                                        "Sorry, this page isn't available.",
                                        "This product is no longer available",
                                        "acme.test | 404 error",
                                        "Página no encontrada",
                                        "Pagina no encontrada - Acme",
                                        "Página não encontrada",
                                        "Oups ! Cette page n’existe pas.",
                                        "Page introuvable",
                                        "Pagina non trovata",
                                        "Fehler 404: Seite nicht gefunden",
                                        "Die Seite konnte leider nicht gefunden werden",
                                        "Pagina niet gevonden",
                                        "Sidan hittades inte",
                                        "Nie znaleziono strony",
                                        "Ошибка 404. Страница не найдена",
                                        "Сторінку не знайдено",
                                        "Stránka nenalezena",
                                        "SAYFA BULUNAMADI",
                                        "Halaman tidak ditemukan",
                                        "Không tìm thấy trang",
                                        "页面未找到",
                                        "404-页面不存在_某某网",
                                        "抱歉，您访问的页面不存在",
                                        "找不到頁面",
                                        "お探しのページは見つかりませんでした。",
                                        "ページが見つかりません｜アクメ",
                                        "페이지를 찾을 수 없습니다",
                                        "الصفحة غير موجودة",
                                        "صفحه پیدا نشد",
                                        "पेज नहीं मिला",
                                        "Η σελίδα δεν βρέθηκε"}),
                 "");
        QCOMPARE(suspectedCause("<title>Acme</title><h1><img></h1><h2>Page not found</h2>"), "soft-404");
    }

    void parkedDomainsAndDefaultPagesAreDetected()
    {
        QCOMPARE(
            misjudged("parked",
                      {"This domain is for sale!", "acme.com is for sale | HugeDomains",
                       "acme.com - This website is for sale! - acme Resources and Information.",
                       "Buy this domain", "This domain has expired.", "Account Suspended",
                       "Parked Domain name on Hostinger DNS system", "Diese Domain steht zum Verkauf",
                       "Ce domaine est à vendre", "Домен продаётся", "该域名正在出售", "Welcome to nginx!",
                       "Apache2 Ubuntu Default Page: It works", "IIS Windows Server",
                       "Test Page for the Nginx HTTP Server on Fedora", "Web Server's Default Page"}),
            "");
        QCOMPARE(suspectedCause("<h1>It works!</h1>"), "parked");
        QCOMPARE(suspectedCause(pageOf("acme.test", {}, "<p>The domain acme.test may be for sale. Ask us.")),
                 "parked");
        QCOMPARE(
            suspectedCause(R"(<script>window.onload=function(){window.location.href="/lander"}</script>)"),
            "parked");
        QCOMPARE(suspectedCause(pageOf("Acme"), {"/x", "/cgi-sys/suspendedpage.cgi"}), "parked");
    }

    void botChallengesAreDetected()
    {
        QCOMPARE(
            misjudged("challenge",
                      {"Just a moment...", "Attention Required! | Cloudflare",
                       "Checking your browser before accessing acme.test", "Pardon Our Interruption",
                       "Making sure you're not a bot!", "Are you a robot?", "DDoS-Guard", "Один момент…"},
                      "<p>Wait."),
            "");
        QCOMPARE(suspectedCause("<script src='https://ct.captcha-delivery.com/c.js'></script>"), "challenge");
    }

    void articlesAboutErrorsAreNotSuspected()
    {
        QCOMPARE(misjudged("", {"How to fix a 404 Not Found error",
                                "404 Not Found: What It Means",
                                "Page not found - how to fix it",
                                "Peugeot 404",
                                "Room 404 | Acme Hotel",
                                "Area code 404",
                                "Not Found: A Novel",
                                "Lost and found",
                                "404 Media",
                                "Body not found after search",
                                "index.php not found - Forum",
                                "Custom 404 pages",
                                "Error",
                                "Oops",
                                "Missing",
                                "File not found - Stack Overflow",
                                "Seite nicht gefunden – wie beheben?",
                                "Как исправить ошибку 404",
                                "404エラーの原因",
                                "House for sale",
                                "Domains for sale",
                                "Why your account has been suspended",
                                "Parked",
                                "It works",
                                "Welcome to Acme",
                                "Just a moment",
                                "Security check",
                                "Captcha"}),
                 "");
        QCOMPARE(suspectedCause(pageOf("Peugeot 404", "404")), "");
        QCOMPARE(suspectedCause(pageOf("404 Not Found | Docs", "404 Not Found"), {"/docs/status/404"}), "");
        QCOMPARE(suspectedCause(pageOf("Selling", "Selling", article() + "Write “this domain is for sale”.")),
                 "");
        QCOMPARE(
            suspectedCause(pageOf("Contact", "Contact",
                                  "<div class=g-recaptcha></div><noscript>Enable JavaScript</noscript>")),
            "");
    }

    void suspiciousRedirectTargetsAreDetected_data()
    {
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("cause");
        const auto rows = [](const char *cause, const QString &page, const QStringList &ways) {
            for (const QString &chain : ways)
                QTest::newRow(qPrintable(chain)) << page << QString(cause);
        };
        const QString plain = pageOf("Acme");
        const QString box = pageOf("Acme", {}, article() + "<input type=Password>");
        rows("soft-404", plain,
             {"/a /404", "/a /de/errors/404.html", "/a /page-not-found/?from=a", "/a /error?code=404"});
        rows("", plain, {"/404", "/a /orders/404", "http://acme.test/404 /404", "/a /404-reasons"});
        rows("to-home", plain,
             {"/a /", "/a /en-gb/", "/a /index.php?utm_source=x", "/?p=12 /",
              "https://blog.acme.test/a https://www.acme.test/", "https://old.test/a /a /"});
        rows("", plain,
             {"/index.html /", "/home /", "/hr/ /", "/ /en/", "/?utm_source=x /", "/ /a /", "/logout /",
              "/a /?p=12", "/blog https://blog.acme.test/", "https://short.test/a /", "/b /docs/login"});
        rows("to-login", box,
             {"/a /login", "/a /gate?next=/a", "/a /?returnUrl=a", "/a /wp-login.php",
              "/a https://id.test/users/sign_in"});
        rows("to-login", pageOf("Acme", {}, {}), {"/b /signin"});
        rows("to-login", pageOf("Sign in – Acme", {}, "<input type=password>"), {"/b /gate"});
        rows("", box,
             {"/login", "/signin /login", "/my-account/orders /login", "/a /shop/b",
              "https://login.acme.test/ /login"});
    }
    void suspiciousRedirectTargetsAreDetected()
    {
        QFETCH(QString, page);
        QTEST(suspectedCause(page, QString(QTest::currentDataTag()).split(' ')), "cause");
    }

    void fingerprintsIgnoreNumbersAndTheUrl()
    {
        const auto fingerprint = [](const QString &page, const QString &path) {
            return PageFingerprint(readPage(page.toUtf8()), *parseUrl("x.test" + path));
        };
        const PageFingerprint probe =
            fingerprint(pageOf("Acme", "No made-up", article() + "Request 17ab"), "/made-up");
        QVERIFY(probe.isSimilarTo(
            fingerprint(pageOf("Acme", "No kettle", article() + "Request 99cd"), "/kettle")));
        QVERIFY(!probe.isSimilarTo(fingerprint(pageOf("Acme", "Kettle", article()), "/kettle")));
        QVERIFY(
            !fingerprint("made-up", "/made-up").isSimilarTo(fingerprint("<div id=app></div>", "/kettle")));
        QVERIFY(!probe.isSimilarTo(fingerprint(pageOf("Kettle", "No kettle", article()), "/kettle")));
        QVERIFY(!probe.isSimilarTo(
            fingerprint(pageOf("Acme", "No kettle", article() + "Boils water quickly"), "/kettle")));
    }
};

BATCHFETCH_TEST(SuspicionsTest)
#include "tst_suspicions.moc"
