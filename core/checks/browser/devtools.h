#pragma once

#include <QIODevice>
#include <QJsonObject>
#include <QPointer>

#include <batchfetch/problem.h>

#include <functional>

namespace batchfetch {

/// Speaks the Chrome DevTools Protocol over a pipe, on which each message is JSON followed by a NUL.
class DevTools : public QObject {
    Q_OBJECT

public:
    using Answer = Fallible<QJsonObject>;
    using Then = std::function<void(const Answer &)>;

    /// `pipe` must outlive it.
    explicit DevTools(QIODevice &pipe);

    /// An empty `session` addresses the browser itself. `then` is called when the answer comes, if `context`
    /// still exists. A page that hangs never answers, so the caller needs a deadline.
    void call(const QString &session, const char *method, const QJsonObject &parameters = {},
              QObject *context = nullptr, Then then = {});

Q_SIGNALS:
    /// A slot may delete any object but this one.
    void eventArrived(const QString &session, const QString &method, const QJsonObject &parameters);

private:
    struct Pending {
        QPointer<QObject> context;
        Then then;
    };

    void readMessages();
    void deliver(const QJsonObject &message);

    QIODevice &m_pipe;
    QByteArray m_unread;
    QHash<int, Pending> m_pending;
    int m_lastId = 0;
};

/// Builds the parameters of a call.
QJsonObject jsonOf(std::initializer_list<std::pair<const char *, QJsonValue>> members);

} // namespace batchfetch
