// Takes the manual's screenshots. Usage: take_pictures FOLDER
//
// The stub server is the window's HTTP proxy, so the rows can have ordinary names and nothing leaves
// loopback.

#include "pages.h"
#include "runs.h"
#include "sitemaps.h"
#include "sql.h"
#include "window_driver.h"

#include <QUrl>

using namespace batchfetch;
using namespace batchfetch::test;

namespace {

std::atomic<int> night = 0;

QStringList urlsAt(const QString &site, const QString &paths)
{
    QStringList urls;
    for (const QString &path : paths.split(' '))
        urls.append("http://" + site + path);
    return urls;
}

Reply replyAsASite(const Request &request)
{
    const QByteArray path = QUrl::fromEncoded(request.target).path().toUtf8();
    const QHash<QByteArray, Reply> special{
        {"/pricing.html", redirect(301, "/pricing")},
        {"/team", redirect(301, "/about/team")},
        {"/news.php", redirect(301, "/blog")},
        {"/help.html", redirect(301, "/support")},
        {"/jobs", redirect(302, "/careers")},
        {"/contact.php", redirect(301, "/")},
        {"/guide/v1", redirect(301, "/guide/latest")},
        {"/press.html", redirect(301, "/press-kit")},
        {"/login", redirect(302, "/login")},
        {"/spring-sale", response(404)},
        {"/press-kit", response(404)},
        {"/report-2019.pdf", response(404)},
        {"/v2/orders", response(night % 4 == 1 ? 200 : 500)},
        {"/v2/invoices", response(night == 4 || night == 5 || night == 8 ? 404 : 200)},
        {"/v2/export", response(night >= 3 && night < 8 ? 404 : 200)},
        {"/v2/search", response(403)},
        {"/forum", response(410)},
        {"/events", html(pageOf("Page not found | Example"))},
        {"/cart", html(pageOf("Cart | Example"), "X-Robots-Tag: noindex\r\n")},
        {"/kettle-red", html(pageOf("Kettle | Example"), "Link: </kettle>; rel=canonical\r\n")},
        {"/sitemap.xml",
         response(200, urlset(urlsAt("example.com",
                                     "/ /about /blog /kettle /kettle-red /teapot /cups /cart /spring-sale "
                                     "/team /events /pricing /support /careers /contact /terms")))},
    };
    const QHash<QByteArray, QString> linksOfShop{
        {"/", "/kettle /teapot /blog /spring-sale /team http://example.org/forum"},
        {"/kettle", "/ /teapot#care /spring-sale /report-2019.pdf"},
        {"/teapot", "/ /kettle /spring-sale"},
        {"/blog", "/ /events /login http://docs.example.com/faq"}};
    QString body = article();
    for (const QString &link : linksOfShop.value(request.target.contains("//shop.") ? path : "").split(' '))
        body += QString("<a href='%1'>%2</a>").arg(link, link.section('/', -1).replace('-', ' '));
    const QString name = QString(path).section('/', -1);
    Reply reply = special.value(
        path, html(pageOf(name.isEmpty() ? "Example" : name.left(1).toUpper() + name.mid(1) + " | Example",
                          {}, body)));
    reply.held = path == "/v2/reports";
    reply.delayMs = 40 + qChecksum(path) % 180;
    return reply;
}

void require(bool isSo, const char *what)
{
    if (!isSo)
        qFatal("Cannot %s", what);
}

void save(const WindowDriver &d, const QString &name)
{
    QTest::qWait(600);
    require(d.window->grab().save(QApplication::arguments().value(1) + '/' + name), "save a picture");
}

void waitUntilShown(const WindowDriver &d, const QString &name)
{
    require(QTest::qWaitFor([&] { return named(d.tab(), name)->isVisible(); }), "find a control");
}

void pictureOfMixedList(const WindowDriver &d)
{
    d.type("Timeout", "1");
    d.fetch(urlsAt("example.com", "/ /pricing.html /blog /spring-sale /team /login /forum") +
            urlsAt("docs.example.com", "/install /guide/v1 /faq") +
            urlsAt("api.example.com", "/v2/health /v2/reports /v2/orders /v2/search") +
            urlsAt("example.org", "/ /news /events"));
    require(d.waitForResults(), "fetch");
    save(d, "window.png");
    d.type("Timeout", {});
}

void pictureOfMigration(const WindowDriver &d)
{
    d.window->tabs().newTab();
    click(d.tab(), "Check a migration");
    d.window->tabs().openFiles({writeFile(
        d.folder.filePath("map.csv"), "old,new,code\n/pricing.html,/pricing,301\n/team,/about/team,301\n"
                                      "/jobs,/careers,301\n/contact.php,/contact,301\n/news.php,/blog,301\n"
                                      "/press.html,/press-kit,301\n/help.html,/support,301\n/forum,,410")});
    waitUntilShown(d, "Base URL");
    d.type("Base URL", "http://staging.example.com");
    require(d.fetchOnceMore(), "fetch");
    d.clickRow(3);
    save(d, "migration.png");
}

void pictureOfSpreadsheet(const WindowDriver &d)
{
    QString table = "Topic,URL,Owner\n";
    const QStringList urls =
        urlsAt("example.com", "/pricing.html /about /spring-sale /team /blog /report-2019.pdf /jobs") +
        urlsAt("docs.example.com", "/install /guide/v1 /faq /help.html") +
        urlsAt("example.org", "/news /events /forum") + QStringList{"htp://example.org/terms"};
    for (qsizetype row = 0; row < urls.size(); ++row)
        table += urls[row].section('/', -1).section('.', 0, 0) + ',' + urls[row] +
                 (row % 3 ? ",Marketing\n" : ",Support\n");
    d.window->tabs().openFiles({writeFile(d.folder.filePath("links.csv"), table.toUtf8())});
    require(d.fetchOnceMore(), "fetch");
    QTest::qWait(600);
    d.clickCard("Summary", 0);
    save(d, "spreadsheet.png");
}

void pictureOfSitemap(const WindowDriver &d)
{
    d.window->tabs().newTab();
    click(d.tab(), "Audit a sitemap");
    paste(named(d.tab(), "URLs"), "http://example.com/sitemap.xml");
    require(d.fetchOnceMore(), "fetch");
    save(d, "sitemap.png");
}

void pictureOfSite(const WindowDriver &d)
{
    d.window->tabs().newTab();
    click(d.tab(), "Find broken links");
    paste(named(d.tab(), "URLs"), "http://shop.example.com/");
    require(d.fetchOnceMore(), "fetch");
    QTest::qWait(600);
    d.clickRow(4);
    save(d, "site.png");
}

void pictureOfNights(const WindowDriver &d)
{
    const QString path = d.folder.filePath("nightly.batchfetch");
    const auto list =
        listOf(urlsAt("api.example.com", "/v2/health /v2/users /v2/orders /v2/invoices /v2/export "
                                         "/v2/products /v2/prices /v2/stock /v2/status"));
    for (night = 1; night <= 8; ++night)
        saveRun(path, list, defaultSettings());
    runSql(path, "UPDATE runs SET started = printf('2026-03-%02dT03:15:00Z', run)");
    d.window->tabs().openFiles({path});
    require(d.waitForResults(), "open the runs");
    WindowDriver::press(Qt::Key_H, Qt::ControlModifier);

    QPalette dark(QColor(0x35383d), QColor(0x2b2e32));
    dark.setColor(QPalette::Base, QColor(0x1e2023));
    dark.setColor(QPalette::AlternateBase, QColor(0x26292d));
    dark.setColor(QPalette::Highlight, QColor(0x3d8ee0));
    QApplication::setPalette(dark);
    save(d, "nightly.png");
}

} // namespace

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    StubServer server;
    server.handle("http://", replyAsASite);
    qputenv("http_proxy", server.url().toUtf8());
    qputenv("no_proxy", "localhost");

    const WindowDriver d;
    d.window->resize(1280, 600);
    for (const auto take : {pictureOfMixedList, pictureOfMigration, pictureOfSpreadsheet, pictureOfSitemap,
                            pictureOfSite, pictureOfNights})
        take(d);
    return 0;
}
