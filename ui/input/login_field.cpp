#include "input/login_field.h"

#include "base/text.h"
#include "common/widgets.h"
#include "fetch/http/cookie_jar.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace batchfetch::ui {
namespace {

QStringList sitesOf(const QList<QNetworkCookie> &cookies)
{
    QStringList sites;
    std::ranges::transform(cookies, std::back_inserter(sites), siteOfCookie);
    sites.removeDuplicates();
    return sites;
}

} // namespace

LoginField::LoginField()
    : m_description(plainLabel(tr("About the login"))),
      m_forget(pushButton(tr("Forget"), tr("Stop sending the cookies of the login.")))
{
    QPushButton *logIn =
        pushButton(tr("Log in with a browser…"),
                   tr("For pages behind a login form. The cookies are kept in memory only."));
    auto *grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 4);
    grid->addWidget(logIn, 0, 0);
    grid->addWidget(m_forget, 0, 1);
    grid->addWidget(m_description, 1, 0, 1, 3);
    grid->setColumnStretch(2, 1);
    connect(logIn, &QPushButton::clicked, this, &LoginField::loginRequested);
    connect(m_forget, &QPushButton::clicked, this, [this] { setCookies({}); });
    setCookies({});
}

void LoginField::add(const QList<QNetworkCookie> &cookies)
{
    const QStringList sites = sitesOf(cookies);
    m_cookies.removeIf([&](const QNetworkCookie &old) { return sites.contains(siteOfCookie(old)); });
    setCookies(m_cookies + cookies);
}

QString LoginField::description() const
{
    return tr("This tab has your cookies for %1 until it is closed.")
        .arg(excerpt(sitesOf(m_cookies).join(u", ")));
}

void LoginField::setCookies(const QList<QNetworkCookie> &cookies)
{
    m_cookies = cookies;
    m_description->setText(description());
    m_description->setHidden(cookies.isEmpty());
    m_forget->setHidden(cookies.isEmpty());
    Q_EMIT changed();
}

} // namespace batchfetch::ui
