#pragma once

#include <QJsonObject>
#include <QPointer>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTemporaryDir>

#include <functional>

namespace batchfetch::test {

/// Plays a browser's side of the DevTools protocol, in the test's own event loop. It loads nothing: every
/// page has the status 200, and its URL as its title.
class ScriptedBrowser : public QTcpServer {
public:
    ScriptedBrowser();

    /// The path of a program that joins its DevTools pipe to this object.
    [[nodiscard]] QString program() const { return m_program; }
    void answer(const QJsonObject &call);
    /// Ends the program, as if the browser had crashed.
    void die();
    /// Returns the calls of that method so far.
    [[nodiscard]] QList<QJsonObject> calls(const QString &method) const;

    /// It sees each call first. If it returns true, the call is not answered.
    std::function<bool(const QJsonObject &call)> intercept;
    /// The HTML that follows each page's title.
    QString body;

private:
    void onConnected();
    void send(const QJsonObject &message);
    void loadPage(const QString &session, const QString &url);

    QTemporaryDir m_folder;
    QString m_program;
    QPointer<QTcpSocket> m_pipe;
    QList<QJsonObject> m_calls;
    QHash<QString, QString> m_urlOfSession;
};

} // namespace batchfetch::test
