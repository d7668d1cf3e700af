#include "checks/browser/login_session.h"

#include "base/text.h"
#include "base/url/host.h"

namespace batchfetch {
namespace {

QElapsedTimer startedClock()
{
    QElapsedTimer clock;
    clock.start();
    return clock;
}

} // namespace

LoginSession::LoginSession(const QString &program, const FetchOptions &options, WebUrl url, Done done)
    : m_url(std::move(url)), m_done(std::move(done)), m_plan(options),
      m_lookups(std::make_shared<Machine>(), nullptr),
      m_names(m_lookups, startedClock(), inactivityTimeout(options)),
      m_browser(program, options, Browser::Mode::Visible)
{
    constexpr int maxLookups = 8;
    m_lookups.setLimit(maxLookups);
    m_reading.callOnTimeout(this, [this] { readCookies([] {}); });
    connect(&m_browser, &Browser::ready, this, &LoginSession::openTab);
    connect(&m_browser, &Browser::ended, this,
            [this](const QString &why) { m_reading.isActive() ? endWithCookies() : end(Problem{why}); });
}

void LoginSession::finish()
{
    m_reading.isActive() ? readCookies([this] { endWithCookies(); }) : endWithCookies();
}

void LoginSession::openTab()
{
    m_tab = std::make_unique<Tab>(m_browser, Tab::Rules{m_plan, m_names, m_url});
    connect(m_tab.get(), &Tab::ready, this, [this] {
        m_tab->open();
        m_reading.start(std::chrono::milliseconds(250));
    });
    connect(m_tab.get(), &Tab::closed, this, &LoginSession::endWithCookies);
    connect(m_tab.get(), &Tab::failed, this, [this](const QString &why) {
        end(m_cookies.isEmpty()
                ? Problem{Text::tr("The browser could not open the page: %1.").arg(excerpt(why))}
                : Fallible(m_cookies));
    });
}

void LoginSession::readCookies(const std::function<void()> &then)
{
    m_tab->readCookies([this, then](QList<QNetworkCookie> cookies) {
        const QStringList sites{siteOf(m_url.host), siteOf(m_tab->page().host)};
        cookies.removeIf([&](const QNetworkCookie &cookie) { return !sites.contains(siteOfCookie(cookie)); });
        m_cookies = std::move(cookies);
        then();
    });
}

void LoginSession::endWithCookies()
{
    if (!m_cookies.isEmpty())
        return end(m_cookies);
    end(Problem{
        Text::tr("%1 has set no cookie. If you did log in, the site keeps its login in another way, and "
                 "may take a token as a header.")
            .arg(excerpt(m_url.host))});
}

void LoginSession::end(const Fallible<QList<QNetworkCookie>> &result)
{
    if (m_done)
        QTimer::singleShot(0, this, [result, done = std::exchange(m_done, {})] { done(result); });
}

} // namespace batchfetch
