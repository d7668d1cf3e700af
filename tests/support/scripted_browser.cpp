#include "scripted_browser.h"

#include "this_system.h"

#include <QJsonDocument>

namespace batchfetch::test {

ScriptedBrowser::ScriptedBrowser() : body("<p>Plain words about the matter at hand.")
{
    listen(QHostAddress::LocalHost);
    m_program = makeBrowserRelay(m_folder.path(), serverPort());
    connect(this, &QTcpServer::newConnection, this, &ScriptedBrowser::onConnected);
}

void ScriptedBrowser::onConnected()
{
    QTcpSocket *pipe = m_pipe = nextPendingConnection();
    connect(pipe, &QTcpSocket::readyRead, this, [this, pipe, unread = QByteArray()]() mutable {
        QByteArrayList messages = QByteArray(unread + pipe->readAll()).split('\0');
        unread = messages.takeLast();
        for (const QByteArray &message : std::as_const(messages)) {
            const QJsonObject call = m_calls.emplaceBack(QJsonDocument::fromJson(message).object());
            if (pipe == m_pipe && !(intercept && intercept(call)))
                answer(call);
        }
    });
}

void ScriptedBrowser::answer(const QJsonObject &call)
{
    const QString method = call["method"].toString();
    const QString session = call["sessionId"].toString();
    const QString id = QString::number(call["id"].toInt());
    // A target, its frame and its session all have the same id.
    QJsonObject result{{"browserContextId", id},
                       {"targetId", id},
                       {"sessionId", call["params"]["targetId"].toString()},
                       {"executionContextId", 1}};
    if (method == "Runtime.evaluate") {
        const QJsonObject page{{"text", body},
                               {"html", QString("<title>" + m_urlOfSession[session] + "</title>" + body)}};
        result["result"] = QJsonObject{{"value", page}};
    }
    send({{"id", call["id"]}, {"result", result}});
    if (method == "Page.navigate")
        loadPage(session, call["params"]["url"].toString());
}

void ScriptedBrowser::loadPage(const QString &session, const QString &url)
{
    m_urlOfSession[session] = url;
    const QJsonObject event{{"frameId", session},
                            {"requestId", session},
                            {"type", "Document"},
                            {"frame", QJsonObject{{"id", session}}},
                            {"request", QJsonObject{{"url", url}}},
                            {"response", QJsonObject{{"status", 200}, {"mimeType", "text/html"}}}};
    for (const char *method : {"Network.requestWillBeSent", "Network.responseReceived", "Page.frameNavigated",
                               "Page.domContentEventFired"})
        send({{"sessionId", session}, {"method", method}, {"params", event}});
}

/// A message goes in two pieces, as it may on a real pipe.
void ScriptedBrowser::send(const QJsonObject &message)
{
    const QByteArray bytes = QJsonDocument(message).toJson(QJsonDocument::Compact) + '\0';
    for (const QByteArray &piece : {bytes.first(7), bytes.sliced(7)}) {
        if (m_pipe) {
            m_pipe->write(piece);
            m_pipe->flush();
        }
    }
}

void ScriptedBrowser::die()
{
    std::exchange(m_pipe, nullptr)->disconnectFromHost();
}

QList<QJsonObject> ScriptedBrowser::calls(const QString &method) const
{
    QList<QJsonObject> found = m_calls;
    found.removeIf([&](const QJsonObject &call) { return call["method"] != method; });
    return found;
}

} // namespace batchfetch::test
