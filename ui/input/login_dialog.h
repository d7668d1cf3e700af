#pragma once

#include "checks/browser/login_session.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace batchfetch::ui {

/// Asks for a page, and opens it in a browser in which the user logs in. Closing the dialog closes the
/// browser, and deletes the dialog.
class LoginDialog : public QDialog {
    Q_OBJECT

public:
    LoginDialog(QString program, FetchOptions options, const QString &url, QWidget *parent);

Q_SIGNALS:
    void loggedIn(const QList<QNetworkCookie> &cookies);

private:
    void openBrowser();
    void onFinished(const Fallible<QList<QNetworkCookie>> &cookies);
    void showStatus(const QString &text);

    const QString m_program;
    const FetchOptions m_options;
    std::unique_ptr<LoginSession> m_session;
    QLineEdit *m_url;
    QLabel *m_status;
    QPushButton *m_open = nullptr;
    QPushButton *m_done = nullptr;
};

} // namespace batchfetch::ui
