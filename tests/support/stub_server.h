#pragma once

#include <QElapsedTimer>
#include <QMap>
#include <QSslConfiguration>
#include <QThread>

#include <functional>
#include <mutex>
#include <optional>

class QTcpSocket;

namespace batchfetch::test {

struct Request {
    QByteArray method;
    QByteArray target;
    /// The names are in lower case.
    QMap<QByteArray, QByteArray> headers;
    qint64 arrivedMs = 0;
};

struct Reply {
    QByteArray bytes;
    bool thenClose = false;
    /// A held reply is sent only after StubServer::release().
    bool held = false;
    /// Only benchmarks and screenshots use a delay. Tests hold a reply instead.
    int delayMs = 0;
    /// This is sent after `bytes`, one byte every 10 ms.
    QByteArray drip{};
};

/// A well-formed response. Each line of `headers` ends in CR LF.
Reply response(int status, const QByteArray &body = {}, const QByteArray &headers = {});
Reply redirect(int status, const QByteArray &location, const QByteArray &headers = {});
/// Sends exactly these bytes, and then closes the connection.
Reply raw(const QByteArray &bytes);

/// An HTTP/1.1 server on loopback, in a thread of its own, that records what it is asked. Safe in any thread.
///
/// A target with no script gets 200 with itself as the body; if it starts with /hold, only once it is
/// released.
class StubServer {
public:
    using Handler = std::function<Reply(const Request &)>;

    /// Listens on one port of `hosts` addresses, from 127.0.0.1 up.
    explicit StubServer(int hosts = 1, std::optional<QSslConfiguration> tls = {});
    ~StubServer();
    Q_DISABLE_COPY_MOVE(StubServer)

    [[nodiscard]] QString url(const QString &path = "/", int host = 0) const;
    /// Returns URLs whose paths are `path` followed by 0, 1, 2 and so on.
    [[nodiscard]] QStringList urls(const QString &path, int count, int host = 0) const;
    /// The current time on the clock of Request::arrivedMs.
    [[nodiscard]] qint64 nowMs() const { return m_clock.elapsed(); }
    [[nodiscard]] quint16 port() const { return m_port; }

    /// Gives the replies in turn, and then the last one again. Returns the URL.
    QString script(const QByteArray &target, QList<Reply> replies);
    /// Handles every target that starts with `prefix`. The handler runs in the server's thread.
    void handle(const QByteArray &prefix, Handler handler);
    /// Sends the held replies whose target starts with `prefix`, and holds no more of them.
    void release(const QByteArray &prefix = "/");

    /// Benchmarks call this, because the recorded requests would inflate their memory use.
    void stopRecording() { m_recording = false; }
    [[nodiscard]] QList<Request> requests(const QByteArray &prefix = {}) const;
    /// The number of requests that have arrived and are neither answered nor aborted.
    [[nodiscard]] int active() const { return m_active; }
    [[nodiscard]] int peak() const { return m_peak; }
    [[nodiscard]] int connectionsMade() const { return m_connectionsMade; }
    [[nodiscard]] int connectionsOpen() const { return m_connectionsOpen; }

private:
    class Listener;
    struct Pending {
        Request request;
        Reply reply;
    };

    void listen(int hosts);
    void accept(qintptr descriptor);
    void read(QTcpSocket *socket);
    Reply replyTo(const Request &request);
    void answer(QTcpSocket *socket);

    std::optional<QSslConfiguration> m_tls;
    QThread m_thread;
    QObject *m_context = new QObject;
    QElapsedTimer m_clock;
    quint16 m_port = 0;
    QHash<QTcpSocket *, Pending> m_pending;
    QByteArrayList m_released;

    mutable std::mutex m_mutex;
    QList<Request> m_requests;
    QHash<QByteArray, QList<Reply>> m_scripts;
    QList<std::pair<QByteArray, Handler>> m_handlers;
    std::atomic<bool> m_recording = true;
    std::atomic<int> m_active = 0;
    std::atomic<int> m_peak = 0;
    std::atomic<int> m_connectionsMade = 0;
    std::atomic<int> m_connectionsOpen = 0;
};

/// A loopback port that was free a moment ago.
quint16 closedPort();
QString refusedUrl();

} // namespace batchfetch::test
