// Takes the manual's screenshots. Usage: take_pictures FOLDER
//
// The stub server is the window's HTTP proxy, so the rows can have ordinary names and nothing leaves
// loopback.

#include "input/list_panel.h"
#include "pages.h"
#include "window_driver.h"

#include <QUrl>

using namespace batchfetch::test;

namespace {

Reply replyAsASite(const Request &request)
{
    const QByteArray path = QUrl::fromEncoded(request.target).path().toUtf8();
    static const QHash<QByteArray, Reply> special{
        {"/pricing.html", redirect(301, "/pricing")},
        {"/team", redirect(301, "/about/team")},
        {"/jobs", redirect(302, "/careers")},
        {"/contact.php", redirect(301, "/")},
        {"/guide/v1", redirect(301, "/guide/latest")},
        {"/login", redirect(302, "/login")},
        {"/spring-sale", response(404)},
        {"/v2/orders", response(500)},
        {"/v2/search", response(403)},
        {"/forum", response(410)},
        {"/events", html(pageOf("Page not found | Example"))},
        {"/kettle", html(pageOf("Kettle", "Kettle", "<button>Add to basket</button>"))},
        {"/teapot", html(pageOf("Teapot", "Teapot", "<p>Sold out"))},
        {"/cups", html(pageOf("Cups", "Cups", "<button>Add to basket</button>"))},
        {"/mugs", redirect(302, "/cups")},
    };
    const QString name = QString(path).section('/', -1);
    Reply reply = special.value(
        path, html(pageOf(name.isEmpty() ? "Example" : name.left(1).toUpper() + name.mid(1) + " | Example")));
    reply.held = path == "/v2/reports";
    reply.delayMs = 90 + qChecksum(path) % 380;
    return reply;
}

void save(const WindowDriver &d, const QString &name)
{
    QTest::qWait(300);
    if (!d.window->grab().save(QApplication::arguments().value(1) + '/' + name))
        qFatal("Cannot save %s", qPrintable(name));
}

void fetchAndSelect(const WindowDriver &d, int row)
{
    WindowDriver::press(Qt::Key_Return, Qt::ControlModifier);
    if (!d.waitForResults())
        qFatal("The batch did not finish");
    if (row >= 0)
        d.clickRow(row);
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
    d.window->resize(1240, 680);
    d.type("Concurrency", "6");
    d.type("Timeout", "1.5");
    QStringList mixed;
    for (const char *url :
         {"example.com/", "example.com/pricing.html", "example.com/blog", "example.com/spring-sale",
          "example.com/team", "example.com/login", "docs.example.com/install", "docs.example.com/guide/v1",
          "docs.example.com/faq", "docs.example.com/changelog", "api.example.com/v2/health",
          "api.example.com/v2/reports", "api.example.com/v2/orders", "api.example.com/v2/search",
          "example.org/", "example.org/news", "example.org/events"})
        mixed.append(QString("http://") + url);
    paste(named(d.page(), "URLs"), mixed.join('\n'));
    fetchAndSelect(d, -1);
    save(d, "window.png");

    WindowDriver::press(Qt::Key_T, Qt::ControlModifier);
    d.window->resize(1240, 580);
    paste(named(d.page(), "URLs"),
          "old\tnew\tcode\n/pricing.html\t/pricing\t301\n/team\t/about/team\t301\n/jobs\t/careers\t301\n"
          "/contact.php\t/contact\t301\n/forum\t\t410");
    d.type("Base URL", "http://staging.example.com");
    if (!QTest::qWaitFor([&] { return named(d.page(), "Expected URL")->isVisible(); }))
        qFatal("The pickers did not appear");
    QTest::keyClick(named(d.page(), "Expected URL"), Qt::Key_N);
    QTest::keyClick(named(d.page(), "Expected status"), Qt::Key_C);
    fetchAndSelect(d, 3);
    save(d, "redirect-map.png");

    WindowDriver::press(Qt::Key_T, Qt::ControlModifier);
    d.window->resize(1240, 560);
    paste(named(d.page(), "URLs"), "http://shop.example.com/kettle\nhttp://shop.example.com/teapot\nhttp://"
                                   "shop.example.com/mugs\nmailto:orders@example.com");
    paste(named(d.page(), "Must show the text"), "Add to basket");
    named<QAbstractButton>(d.page(), "Redirects must be permanent")->click();
    fetchAndSelect(d, -1);
    click(d.page(), "Checks");
    save(d, "checks.png");

    QPalette dark(QColor(0x35383d), QColor(0x2b2e32));
    dark.setColor(QPalette::Base, QColor(0x1e2023));
    dark.setColor(QPalette::AlternateBase, QColor(0x26292d));
    dark.setColor(QPalette::PlaceholderText, QColor(0x8b9199));
    QApplication::setPalette(dark);
    d.window->tabs().setCurrentIndex(0);
    d.window->resize(1024, 640);
    click(d.page(), "More options");
    d.type("Retries", "a few");
    save(d, "options.png");
    return 0;
}
