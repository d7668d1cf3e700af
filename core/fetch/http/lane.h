#pragma once

#include "fetch/http/resource_budget.h"

#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QStringList>

namespace batchfetch {

/// One QNetworkAccessManager with one request at a time. A shared manager would send only six requests to a
/// host while the rest timed out unseen, and would let one socket error fail requests that were never sent.
class Lane {
public:
    enum class Method { Get, Head };

    explicit Lane(ResourceBudget &budget);
    ~Lane();
    Q_DISABLE_COPY_MOVE(Lane)

    /// The lane owns the reply, until release() or reset(). Null if the computer has no room for the request.
    QNetworkReply *send(Method method, const QNetworkRequest &request, const QString &origin,
                        const QNetworkProxy &proxy, const QByteArray &trust);
    /// Lets go of a reply that ended cleanly, and keeps its connection.
    void release();
    /// If there is a reply, aborts it and closes every connection, so that nothing of it can reach the next
    /// request. Not safe inside a signal of the reply.
    void reset();

private:
    void closeConnections();

    ResourceBudget &m_budget;
    QNetworkProxy m_proxy;
    QNetworkAccessManager m_manager;
    QNetworkReply *m_reply = nullptr;
    QStringList m_origins; // where it may have an idle connection
    QByteArray m_trust;
};

} // namespace batchfetch
