#pragma once

#include <QElapsedTimer>
#include <QNetworkReply>
#include <QPointer>
#include <QTimer>

namespace batchfetch {

/// A reply's QNetworkRequest::transferTimeout(), which ends a server that is silent. It can be held, since Qt
/// would let it run on while we are the ones who are not reading.
class TransferTimeout {
public:
    /// Call it as soon as the request has been made.
    void follow(const QNetworkReply &reply);
    void hold();
    /// After hold(), the server gets the whole time again.
    void release();
    /// Whether it is what has ended the reply. We disconnect from a reply before we abort it ourselves.
    [[nodiscard]] bool hasEnded(const QNetworkReply &reply) const;

private:
    QPointer<QTimer> m_timer;
    QElapsedTimer m_sinceRequest;
};

} // namespace batchfetch
