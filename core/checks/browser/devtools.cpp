#include "checks/browser/devtools.h"

#include <QJsonDocument>

namespace batchfetch {

DevTools::DevTools(QIODevice &pipe) : m_pipe(pipe)
{
    connect(&pipe, &QIODevice::readyRead, this, &DevTools::readMessages);
}

void DevTools::call(const QString &session, const char *method, const QJsonObject &parameters,
                    QObject *context, Then then)
{
    if (!m_pipe.isWritable())
        return;
    QJsonObject message =
        jsonOf({{"id", ++m_lastId}, {"method", QLatin1String(method)}, {"params", parameters}});
    if (!session.isEmpty())
        message[u"sessionId"] = session;
    m_pending.removeIf([](const QHash<int, Pending>::iterator &pending) { return !pending->context; });
    if (then)
        m_pending.insert(m_lastId, {context, std::move(then)});
    m_pipe.write(QJsonDocument(message).toJson(QJsonDocument::Compact).append('\0'));
}

void DevTools::readMessages()
{
    // A page arrives in many pieces, so only the new bytes are searched.
    const qsizetype searched = m_unread.size();
    m_unread += m_pipe.readAll();
    if (m_unread.indexOf('\0', searched) < 0)
        return;
    QByteArrayList messages = m_unread.split('\0');
    m_unread = messages.takeLast();
    for (const QByteArray &message : std::as_const(messages))
        deliver(QJsonDocument::fromJson(message).object());
}

void DevTools::deliver(const QJsonObject &message)
{
    if (message.contains(u"method")) {
        Q_EMIT eventArrived(message[u"sessionId"].toString(), message[u"method"].toString(),
                            message[u"params"].toObject());
    } else if (const Pending pending = m_pending.take(message[u"id"].toInt()); pending.context) {
        pending.then(message.contains(u"error") ? Answer(Problem{message[u"error"][u"message"].toString()})
                                                : Answer(message[u"result"].toObject()));
    }
}

QJsonObject jsonOf(std::initializer_list<std::pair<const char *, QJsonValue>> members)
{
    QJsonObject json;
    for (const auto &[name, value] : members)
        json.insert(QLatin1String(name), value);
    return json;
}

} // namespace batchfetch
