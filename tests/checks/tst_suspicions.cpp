#include "checks.h"
#include "checks/suspicion/phrases.h"
#include "pages.h"
#include "read_page.h"

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

/// `urls` are the requested URLs in order. A path is resolved against acme.test.
Suspicion gravestSuspicion(const QString &page, QStringList urls)
{
    urls.replaceInStrings(QRegularExpression("^/"), "https://acme.test/");
    FetchResult response = pageResponse({}, urls.last().section('#', 0, 0));
    response.url = urls.first();
    for (const QString &url : urls.first(urls.size() - 1))
        response.redirects.append({url, 301});
    const PageSearches searches{.keepsStart = true, .findsAnchors = !anchorOf(response).isEmpty()};
    return suspicionsOf(response, readPage(page.toUtf8(), response, searches)).value(0);
}

QString suspectedCause(const QString &page, const QStringList &urls = {"/x"})
{
    return gravestSuspicion(page, urls).cause.code();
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
        for (const QString &page :
             QStringList{pageOf("Acme", "Oops!", "<h2>We can't find that.</h2>" + article()),
                         pageOf("Acme", "Hello", "The page you are looking for might have been removed."),
                         "<body class='error404 wp-theme'>" + article(),
                         "<meta name=prerender-status-code content=404>" + article()})
            QCOMPARE(suspectedCause(page), "soft-404");
        QCOMPARE(suspectedCause("<body class='postid-404 no-error404'>" + article()), "");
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
        QCOMPARE(suspectedCause(pageOf("acme.test", {}, "<a>Buy this domain</a> Related searches")),
                 "parked");
        QCOMPARE(suspectedCause(pageOf("acme.test", {},
                                       article().left(900) + "<script src=//sedoparking.com/a.js></script>")),
                 "parked");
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
        for (const QString &page :
             {pageOf("Request Rejected", {}, "The requested URL was rejected."),
              pageOf("Access Denied", {},
                     "You don't have permission to access /x on this server.<p>Reference #18.4f2d1.1700.9a"),
              pageOf("acme.test", "acme.test", "Verifying you are human. This may take a few seconds."),
              pageOf("", "Let's confirm you are human", {}),
              QString("<script src=/aes.js></script><script>slowAES.decrypt(c)</script>")})
            QCOMPARE(suspectedCause(page), "challenge");
        QCOMPARE(suspectedCause(pageOf("Notes", {}, "Cloudflare sets _cf_chl_opt.<script></script>")), "");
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
                                "Repository not found - Git Help",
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
        QCOMPARE(misjudged(
                     "", {"Bot protection | Acme Docs", "Unusual activity", "Sucuri WebSite Firewall review"},
                     "Your support ID is 20240117. Click the button below to continue shopping. How do I get "
                     "this domain?"),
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
        rows("to-home", plain,
             {"https://old.test/shop/kettle /", "https://old.test/blue-kettle https://old.test/ /en/",
              "/blog/kettle https://blog.acme.test/", "https://old.test/pricing /",
              "https://old.test/About/ /"});
        rows("", plain,
             {"https://old.test/ /", "https://s.test/x7Kp2 /", "https://s.test/aB3-x_Yz /",
              "https://old.test/go/shop /", "https://bit.ly/blue-kettle /",
              "https://old.test/partners/acme /", "https://old.test/a/b?to=acme.test /",
              "https://s.test/team7 /"});
        rows("to-section", plain,
             {"/news/2019/kettle /news/", "/news/2019/kettle /news/2019", "/news/kettle /news/index.html",
              "/news/page/2 /news/", "https://old.test/news/kettle /news/"});
        rows("", plain,
             {"/news /news/", "/news/ /news", "/news/index.php /news/", "/news/page/1/ /news/",
              "/news/ /news/check /news/", "/newsletter/a /news/", "/questions/1234/kettle /questions/1234",
              "/shop/kettle /shop/?item=kettle"});
        const QString wall = pageOf("Before you continue to Acme", {}, "<button>Accept all</button>");
        rows("to-consent", wall, {"/a /m?continue=/a", "/a /m"});
        rows("to-consent", plain,
             {"/a https://consent.youtube.com/m", "/a /cookie-consent?redirect=/a", "/a /cookiewall"});
        rows("", wall, {"/m", "/privacy /m"});
        rows("", pageOf("Acme", {}, "Kettles <button>Accept all</button>"), {"/a /b"});
        rows("", plain, {"/a /medicine/consent"});
        rows("", pageOf("Your privacy matters", {}, "<button>Accept all</button>"),
             {"/a /privacy-policy", "/a /patients/consent-forms"});
        rows("to-consent", plain, {"/a /zustimmung/auswahl.html?from=https%3A%2F%2Facme.test%2Fa"});
        rows("wrong-type", pageOf("Download styleguide.pdf"), {"/guide.pdf;jsessionid=1"});
        rows("", "<?xml version='1.0'?>\n<svg/>", {"/mislabelled.svg"});
        rows("wrong-type", plain, {"/a.pdf", "/img/Logo.PNG?v=2", "/a.docx /library", "/get /a.zip"});
        rows("", plain, {"/chart.js", "/view?file=a.pdf", "/a.pdf/"});
        rows("", pageOf("Datei:Blue kettle.jpg – Wiki"), {"/wiki/File:Blue_kettle.jpg"});
        rows("", pageOf("Archive", {}, "<iframe src='/raw/b.pdf'></iframe>"), {"/b.pdf"});
        rows("", "%PDF-1.4 <</Type>>", {"/mislabelled.pdf"});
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

    void aPageWithoutContentIsSuspected()
    {
        const QString shell = "<title>App</title><div id=app></div><script src=app.js></script>";
        QCOMPARE(suspectedCause(" \r\n"), "empty");
        for (const QString &page : QStringList{shell, "<body onload=\"location='/a'\">",
                                               shell + "<noscript>Enable JavaScript<img></noscript>",
                                               shell + "<template><p>a</template><input type=hidden>&nbsp;"})
            QCOMPARE(suspectedCause(page), "needs-script");
        for (const QString &page : QStringList{
                 shell + "a", shell + "<img>", shell + "<iframe></iframe>", shell + "<noscript>" + article(),
                 "<title>a</title><script type=application/ld+json>{}</script>", "<html></html>"})
            QCOMPARE(suspectedCause(page), "");
        for (const char *home : {"/", "/de/", "/#prices"})
            QCOMPARE(suspectedCause(shell, {home}), "");
    }

    void aMissingAnchorIsSuspected()
    {
        const QString page =
            pageOf("Guide", {},
                   "<h2 id=install>A</h2><a name=old></a><p id=größe><p id=a%20b><p id=user-content-usage>"
                   "<input name=field><!-- <p id=comment> --><p id=getting-started>");
        for (const char *fine :
             {"install", "old", "gr%C3%B6%C3%9Fe", "größe", "a%20b", "Usage", "user-content-usage", "", "TOP",
              "/cart", "!cart", "t=30", "gone:~:text=a", "L10", "L10-L20", "L1C2-L3C4"})
            QVERIFY2(suspectedCause(page, {QString("/x#") + fine}).isEmpty(), fine);
        for (const char *missing : {"gone", "Install", "field", "comment", "Lists", "10"})
            QVERIFY2(suspectedCause(page, {QString("/x#") + missing}) == "missing-anchor", missing);
        QCOMPARE(gravestSuspicion(page, {"/x#instal"}).message,
                 "The page has no anchor #instal. Did you mean #install?");
        VERIFY_CONTAINS(gravestSuspicion(page, {"/x#Getting_Started"}).message, "#getting-started?");
        QVERIFY(!gravestSuspicion(page, {"/x#licence"}).message.contains("mean"));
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
