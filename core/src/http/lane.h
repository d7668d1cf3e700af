#pragma once

#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QStringList>

namespace batchfetch {

/// Keeps a pool within 1,024 descriptors. Every lane may hold one socket; further idle ones come from here.
class SpareSockets {
public:
    explicit SpareSockets(int lanes);

    /// Makes room for one open file on every lane.
    void reserveFiles() { m_filesReserved = true; }
    bool take();
    void giveBack(qsizetype count) { m_taken -= count; }

private:
    qsizetype m_lanes;
    qsizetype m_taken = 0;
    bool m_filesReserved = false;
};

/// One QNetworkAccessManager with one request at a time. A shared manager would send only six requests to a
/// host while the rest timed out unseen, and would let one socket error fail requests that were never sent.
class Lane {
public:
    enum class Method { Get, Head };

    explicit Lane(SpareSockets &spare);
    ~Lane();
    Q_DISABLE_COPY_MOVE(Lane)

    /// The lane owns the reply, until release() or reset().
    QNetworkReply *send(Method method, const QNetworkRequest &request, const QString &origin,
                        const QNetworkProxy &proxy, const QByteArray &trust);
    /// Lets go of a reply that ended cleanly, and keeps its connection.
    void release();
    /// Aborts the reply and closes every connection, so that nothing of it can reach the next request.
    /// Not safe inside a signal of the reply.
    void reset();

private:
    void closeConnections();

    SpareSockets &m_spare;
    QNetworkProxy m_proxy;
    QNetworkAccessManager m_manager;
    QNetworkReply *m_reply = nullptr;
    QStringList m_origins; // where it may have an idle connection
    QByteArray m_trust;
};

} // namespace batchfetch
