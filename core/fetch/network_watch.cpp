#include "fetch/network_watch.h"

#include "base/logging.h"

#include <QTcpSocket>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr qsizetype maxKnownServers = 3;
// In a healthy batch other rows get responses within this time, so no extra connection is needed.
constexpr auto waitForAnswers = 250ms;
// A response that arrives this soon after a failure may have been sent before the outage began.
constexpr auto answerInTransit = 100ms;
constexpr auto connectTimeout = 3s;
constexpr auto outageCheckInterval = 500ms;
constexpr auto routeCheckInterval = 1s;
constexpr auto maxOutage = 5min;
constexpr auto pulseInterval = 200ms;
constexpr auto minSleep = 1s;

} // namespace

NetworkWatch::NetworkWatch(const Machine &machine, LookupThreads &lookups)
    : m_machine(machine), m_lookups(lookups)
{
    m_nextRouteCheck.setInterval(routeCheckInterval);
    m_nextRouteCheck.callOnTimeout(this, &NetworkWatch::checkRoutes);
}

void NetworkWatch::noteAnswer(const Hop &hop)
{
    const KnownServer server =
        hop.isProxied() ? KnownServer{{}, hop.proxy.hostName(), hop.proxy.port(), false}
                        : KnownServer{hop.name, hop.address.toString(), hop.port, hop.address.isLoopback()};
    // Loopback works without a network, so it counts only while no other server has responded.
    if (server.isLoopback && isWatching() && !m_servers.first().isLoopback)
        return;
    m_servers.removeIf([&](const KnownServer &known) {
        return (known.host == server.host && known.port == server.port) ||
               known.isLoopback != server.isLoopback;
    });
    m_servers.prepend(server);
    if (!m_nextRouteCheck.isActive())
        m_nextRouteCheck.start();
    m_servers.resize(std::min(m_servers.size(), maxKnownServers));
    if (m_sinceFailure.isValid() && m_sinceFailure.elapsed() >= answerInTransit.count() && !isDown())
        m_answeredSinceFailure = true;
}

void NetworkWatch::scheduleCheck(bool aboutNames, bool isUrgent)
{
    m_checksDns = m_checksDns || aboutNames;
    if (isDown() || m_check)
        return;
    if (!m_sinceFailure.isValid()) {
        m_sinceFailure.start();
        m_nextCheck.start(waitForAnswers);
    }
    if (isUrgent)
        m_nextCheck.start(0ms);
}

void NetworkWatch::noteWaking()
{
    if (isDown())
        m_downSince = m_machine.wallClock();
}

void NetworkWatch::stop()
{
    endCheck();
    m_nextCheck.stop();
    m_nextRouteCheck.stop();
}

bool NetworkWatch::hasRouteTo(const KnownServer &server) const
{
    const QHostAddress address(server.host);
    return address.isNull() || m_machine.hasRoute(address, server.port);
}

/// Requests in flight would reveal a lost route only when they time out.
void NetworkWatch::checkRoutes()
{
    if (isWatching() &&
        std::ranges::none_of(m_servers, [this](const KnownServer &server) { return hasRouteTo(server); }))
        scheduleCheck(false, true);
}

void NetworkWatch::check()
{
    m_check = new QObject(this);
    m_repliesToCome = m_servers.size();
    // Any reply may come at once and end the check, so the list is copied and m_check is tested each time.
    for (const KnownServer &server : QList(m_servers)) {
        if (m_check)
            ask(server);
    }
}

void NetworkWatch::ask(const KnownServer &server)
{
    if (!hasRouteTo(server))
        return noteReply(false);
    if (!m_checksDns || server.name.isEmpty())
        return connectTo(server);
    m_lookups.start({server.name, m_check, {}, [this, server, check = m_check](const Lookup &lookup) {
                         const bool failed = lookup.status == Lookup::Status::Failed ||
                                             lookup.status == Lookup::Status::Offline;
                         if (check == m_check)
                             failed ? noteReply(false) : connectTo(server);
                     }});
}

void NetworkWatch::connectTo(const KnownServer &server)
{
    if (m_answeredSinceFailure)
        return noteReply(true);
    auto *socket = new QTcpSocket(m_check);
    auto *limit = new QTimer(socket);
    const auto reply = [this, socket, limit, check = m_check](bool reached) {
        socket->disconnect(this);
        limit->stop();
        if (check == m_check)
            noteReply(reached);
    };
    connect(socket, &QTcpSocket::connected, this, [reply] { reply(true); });
    // A refused connection also proves that the network works.
    connect(socket, &QTcpSocket::errorOccurred, this, [reply](QAbstractSocket::SocketError error) {
        reply(error == QAbstractSocket::ConnectionRefusedError);
    });
    limit->callOnTimeout(this, [reply] { reply(false); });
    limit->start(connectTimeout);
    socket->setProxy(QNetworkProxy::NoProxy);
    socket->connectToHost(server.host, server.port);
}

void NetworkWatch::noteReply(bool reached)
{
    if (reached || --m_repliesToCome == 0)
        conclude(reached);
}

void NetworkWatch::conclude(bool isUp)
{
    qCDebug(poolLog) << "the network is" << (isUp ? "up" : "down");
    endCheck();
    m_answeredSinceFailure = false;
    const bool wasDown = isDown();
    if (!isUp && !(wasDown && m_machine.wallClock() - *m_downSince >= maxOutage)) {
        m_nextCheck.start(outageCheckInterval);
        if (!wasDown) {
            m_downSince = m_machine.wallClock();
            Q_EMIT found(State::Down);
        }
        return;
    }
    m_downSince.reset();
    m_sinceFailure.invalidate();
    m_checksDns = false;
    if (!isUp)
        m_servers.clear();
    Q_EMIT found(!isUp ? State::Gone : wasDown ? State::Back : State::Up);
}

void NetworkWatch::endCheck()
{
    if (QObject *check = std::exchange(m_check, nullptr))
        check->deleteLater();
}

SleepWatch::SleepWatch(const Machine &machine) : m_machine(machine), m_lastSeen(machine.wallClock())
{
    m_pulse.callOnTimeout(this, &SleepWatch::check);
    m_pulse.start(pulseInterval);
}

void SleepWatch::check()
{
    const auto now = m_machine.wallClock();
    if (now - std::exchange(m_lastSeen, now) >= minSleep)
        Q_EMIT woke();
}

} // namespace batchfetch
