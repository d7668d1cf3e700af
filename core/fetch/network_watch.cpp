#include "fetch/network_watch.h"

#include "base/logging.h"

#include <QTcpSocket>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr qsizetype mostWitnesses = 3;
// In a healthy batch other rows are answered meanwhile, and then no server needs to be troubled.
constexpr auto waitForAnswers = 250ms;
// An answer that comes sooner after a doubt may have been on its way before it.
constexpr auto answerInTransit = 100ms;
constexpr auto longestConnect = 3s;
constexpr auto gapBetweenChecks = 500ms;
constexpr auto gapBetweenLooks = 1s;
constexpr auto longestOutage = 5min;

} // namespace

NetworkWatch::NetworkWatch(const Machine &machine, LookupThreads &lookups)
    : m_machine(machine), m_lookups(lookups)
{
    m_nextCheck.setSingleShot(true);
    m_nextCheck.callOnTimeout(this, &NetworkWatch::check);
    m_nextLook.setInterval(gapBetweenLooks);
    m_nextLook.callOnTimeout(this, &NetworkWatch::lookAtRoutes);
}

void NetworkWatch::noteAnswer(const Hop &hop)
{
    const Witness witness =
        hop.isProxied() ? Witness{{}, hop.proxy.hostName(), hop.proxy.port(), false}
                        : Witness{hop.name, hop.address.toString(), hop.port, hop.address.isLoopback()};
    // This computer answers itself with no network at all, so it counts only while nobody else has.
    if (witness.isLoopback && isWatching() && !m_witnesses.first().isLoopback)
        return;
    m_witnesses.removeIf([&](const Witness &known) {
        return (known.host == witness.host && known.port == witness.port) ||
               known.isLoopback != witness.isLoopback;
    });
    m_witnesses.prepend(witness);
    if (!m_nextLook.isActive())
        m_nextLook.start();
    m_witnesses.resize(std::min(m_witnesses.size(), mostWitnesses));
    if (m_sinceDoubt.isValid() && m_sinceDoubt.elapsed() >= answerInTransit.count() && !isDown())
        m_answeredSinceDoubt = true;
}

void NetworkWatch::doubt(bool aboutNames, bool isUrgent)
{
    m_doubtsNames = m_doubtsNames || aboutNames;
    if (isDown() || m_check)
        return;
    if (!m_sinceDoubt.isValid()) {
        m_sinceDoubt.start();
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
    m_nextLook.stop();
}

bool NetworkWatch::hasRouteTo(const Witness &witness) const
{
    const QHostAddress address(witness.host);
    return address.isNull() || m_machine.hasRoute(address, witness.port);
}

/// Requests in flight would only tell at their timeout.
void NetworkWatch::lookAtRoutes()
{
    if (isWatching() && std::none_of(m_witnesses.cbegin(), m_witnesses.cend(),
                                     [this](const Witness &witness) { return hasRouteTo(witness); }))
        doubt(false, true);
}

void NetworkWatch::check()
{
    m_check = new QObject(this);
    m_repliesToCome = m_witnesses.size();
    // A copy, and a look at m_check each time: any reply may come at once, and end the check.
    for (const Witness &witness : QList(m_witnesses)) {
        if (m_check)
            ask(witness);
    }
}

void NetworkWatch::ask(const Witness &witness)
{
    if (!hasRouteTo(witness))
        return noteReply(false);
    if (!m_doubtsNames || witness.name.isEmpty())
        return connectTo(witness);
    m_lookups.start({witness.name, m_check, {}, [this, witness, check = m_check](const Lookup &lookup) {
                         const bool failed = lookup.status == Lookup::Status::Failed ||
                                             lookup.status == Lookup::Status::Offline;
                         if (check == m_check)
                             failed ? noteReply(false) : connectTo(witness);
                     }});
}

void NetworkWatch::connectTo(const Witness &witness)
{
    if (m_answeredSinceDoubt)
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
    // A refusal has come a long way too.
    connect(socket, &QTcpSocket::errorOccurred, this, [reply](QAbstractSocket::SocketError error) {
        reply(error == QAbstractSocket::ConnectionRefusedError);
    });
    limit->callOnTimeout(this, [reply] { reply(false); });
    limit->start(longestConnect);
    socket->setProxy(QNetworkProxy::NoProxy);
    socket->connectToHost(witness.host, witness.port);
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
    m_answeredSinceDoubt = false;
    const bool wasDown = isDown();
    if (!isUp && !(wasDown && m_machine.wallClock() - *m_downSince >= longestOutage)) {
        m_nextCheck.start(gapBetweenChecks);
        if (!wasDown) {
            m_downSince = m_machine.wallClock();
            Q_EMIT found(Finding::Down);
        }
        return;
    }
    m_downSince.reset();
    m_sinceDoubt.invalidate();
    m_doubtsNames = false;
    if (!isUp)
        m_witnesses.clear();
    Q_EMIT found(!isUp ? Finding::Gone : wasDown ? Finding::Back : Finding::Up);
}

void NetworkWatch::endCheck()
{
    if (QObject *check = std::exchange(m_check, nullptr))
        check->deleteLater();
}

} // namespace batchfetch
