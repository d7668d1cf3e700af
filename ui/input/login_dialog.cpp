#include "input/login_dialog.h"

#include "common/widgets.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace batchfetch::ui {

LoginDialog::LoginDialog(QString program, FetchOptions options, const QString &url, QWidget *parent)
    : QDialog(parent), m_program(std::move(program)), m_options(std::move(options)),
      m_url(new QLineEdit(url)), m_status(plainLabel(tr("About the login")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Log In with a Browser"));
    auto *question = new QLabel(tr("A &page of the site that you want to log in to:"));
    question->setBuddy(m_url);
    m_url->setAccessibleName(tr("Page to open"));
    m_url->selectAll();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_open = buttons->addButton(tr("&Open the Browser"), QDialogButtonBox::AcceptRole);
    m_done = buttons->addButton(tr("&Done"), QDialogButtonBox::AcceptRole);

    auto *column = new QVBoxLayout(this);
    column->addWidget(question);
    column->addWidget(m_url);
    column->addWidget(m_status, 1);
    column->addWidget(buttons);
    m_status->setMinimumHeight(fontMetrics().height() * 4);
    m_status->setAlignment(Qt::AlignTop);
    resize(fontMetrics().horizontalAdvance(u'0') * 75, sizeHint().height());

    connect(m_open, &QPushButton::clicked, this, &LoginDialog::openBrowser);
    connect(m_done, &QPushButton::clicked, this, [this] { m_session->finish(); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showStatus(tr("The browser opens with an empty profile, which is deleted afterwards. This tab then "
                  "has the site's cookies, in memory only."));
}

void LoginDialog::openBrowser()
{
    const auto url = parseUrl(m_url->text().trimmed());
    if (!url)
        return showStatus(url.problem().message);
    m_session = std::make_unique<LoginSession>(
        m_program, m_options, *url,
        [this](const Fallible<QList<QNetworkCookie>> &cookies) { onFinished(cookies); });
    showStatus(tr("Log in there as you always do. When you see the site, press Done or close the browser."));
}

void LoginDialog::onFinished(const Fallible<QList<QNetworkCookie>> &cookies)
{
    m_session.reset();
    if (!cookies)
        return showStatus(cookies.problem().message);
    // The dialog is deleted only a little after it has been cancelled.
    if (!isHidden())
        Q_EMIT loggedIn(*cookies);
    accept();
}

void LoginDialog::showStatus(const QString &text)
{
    const bool isOpen = m_session != nullptr;
    m_status->setText(text);
    m_url->setReadOnly(isOpen);
    m_url->setFocus();
    m_open->setVisible(!isOpen);
    m_done->setVisible(isOpen);
    (isOpen ? m_done : m_open)->setDefault(true);
}

} // namespace batchfetch::ui
