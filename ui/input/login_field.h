#pragma once

#include <QNetworkCookie>
#include <QWidget>

class QLabel;
class QPushButton;

namespace batchfetch::ui {

/// Holds the cookies that a tab has from logins in a browser. They are no setting, so nothing saves them.
class LoginField : public QWidget {
    Q_OBJECT

public:
    LoginField();

    [[nodiscard]] const QList<QNetworkCookie> &cookies() const { return m_cookies; }
    /// They replace the earlier cookies of their sites.
    void add(const QList<QNetworkCookie> &cookies);
    /// Returns a sentence that names the sites.
    [[nodiscard]] QString description() const;

Q_SIGNALS:
    void loginRequested();
    void changed();

private:
    void setCookies(const QList<QNetworkCookie> &cookies);

    QList<QNetworkCookie> m_cookies;
    QLabel *m_description;
    QPushButton *m_forget;
};

} // namespace batchfetch::ui
