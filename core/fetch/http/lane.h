#pragma once

#include "fetch/http/resource_budget.h"

#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QStringList>

namespace batchfetch {

/// A lane is one QNetworkAccessManager that runs one request at a time. A shared manager would send only six
/// requests to a host while the rest timed out in its queue, and one socket error would fail unsent requests.
class Lane {
public:
    enum class Method { Get, Head };

    explicit Lane(ResourceBudget &budget);
    ~Lane();
    Q_DISABLE_COPY_MOVE(Lane)

    /// The lane owns the reply until release() or reset(). Returns null if no thread or descriptor is left.
    QNetworkReply *send(Method method, const QNetworkRequest &request, const QString &origin,
                        const QNetworkProxy &proxy, const QByteArray &trust);
    /// Deletes a reply that ended cleanly, and keeps its connection.
    void release();
    /// If there is a reply, this aborts it and closes every connection, so that none of its data can reach
    /// the next request. Do not call it from a signal of the reply.
    void reset();

private:
    void closeConnections();

    ResourceBudget &m_budget;
    QNetworkProxy m_proxy;
    QNetworkAccessManager m_manager;
    QNetworkReply *m_reply = nullptr;
    QStringList m_origins; // the origins to which it may have an idle connection
    QByteArray m_trust;
};

} // namespace batchfetch
