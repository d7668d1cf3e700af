#include "fetch/http/transfer.h"

#include "base/cause.h"
#include "base/logging.h"
#include "base/text.h"
#include "base/url/host.h"

#include <QSslCipher>

#include <array>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// A redirect's body is read only to keep the connection, so it gets little time and few bytes.
constexpr auto skipTimeout = 200ms;
constexpr qint64 maxSkippedBytes = qint64{64} * 1024;

constexpr auto addressTimeout = 2s;
constexpr auto httpsTimeout = 10s;
// Without headers only a closed connection ends a body, and a server that closes does so at once.
constexpr auto closeTimeout = 500ms;

constexpr qint64 readBufferSize = qint64{256} * 1024;

} // namespace

Transfer::Transfer(Lane &lane, const Shared &shared, WebUrl url, FetchResult row, Done done,
                   const std::optional<WebUrl> &followUp, Provenance provenance)
    : m_lane(lane), m_shared(shared), m_options(shared.plan.options()),
      m_rowUrl(std::move(url)), m_result{std::move(row)}, m_done(std::move(done)),
      m_earlierFile(std::exchange(m_result.bodyFile, {})),
      m_savesBody(!m_options.bodyDirectory.isEmpty() && !followUp), m_provenance(provenance),
      m_clock(m_options.timeout,
              [this] {
                  onTimeout(isBackpressured() ? describeSlowDisk(m_options.timeout)
                                              : describeTimeout(m_options.timeout, m_hop));
              }),
      m_trail(m_options.maxRedirects),
      m_method(m_options.head && !followUp ? Lane::Method::Head : Lane::Method::Get)
{
    request(followUp.value_or(m_rowUrl));
}

void Transfer::stop(Outcome outcome)
{
    if (m_state < State::Ending)
        end(describeStop(outcome, true));
    resetLane();
}

void Transfer::interrupt(const std::function<bool()> &wasEndless)
{
    std::exchange(m_reply, nullptr)->disconnect(this);
    m_lane.reset();
    const bool isEndless = wasEndless();
    // A request that was aborted needlessly gets its time back, since its server is not at fault.
    if (!isEndless && !std::exchange(m_wasInterrupted, true))
        m_clock.extendDeadline(m_options.timeout);
    const NextStep next = isEndless ? NextStep(describeEndlessResponse()) : SameHop();
    if (m_method == Lane::Method::Head || m_stepUnlessLogin)
        goOn(next);
    else
        checkForLogin(next);
}

void Transfer::enter(State state)
{
    Q_ASSERT(state > m_state || (m_state == State::BetweenHops && state <= State::AwaitingHead) ||
             (m_state == State::Inspecting && state == State::BetweenHops));
    m_state = state;
}

void Transfer::request(WebUrl url)
{
    enter(State::LookingUp);
    m_hop = {std::move(url)};
    m_facts.forget();
    m_result.dnsTime.reset();
    const auto route = m_shared.plan.routeFor(m_hop.url);
    if (!route)
        return end({Outcome::Proxy, Cause::Proxy, route.problem().message});
    m_result.finalUrl = sentUrl(m_hop.url);
    if (!route->missingMapping.isEmpty())
        return end(describeUnmapped(route->missingMapping, !m_result.redirects.isEmpty()));
    m_hop.proxy = route->proxy;
    m_hop.name = route->destination.name;
    m_hop.isMapped = route->isMapped;
    m_hop.port = route->destination.port;
    if (m_hop.name.isEmpty())
        tryAddresses(route->destination.addresses);
    else if (const auto answer = m_shared.names.take(m_hop.name))
        onLookedUp(*answer);
    else
        m_shared.names.await(m_hop.name, this, [this](const DnsCache::Answer &late) { onLookedUp(late); });
}

void Transfer::onLookedUp(const DnsCache::Answer &answer)
{
    if (m_state != State::LookingUp)
        return;
    m_result.dnsTime = answer.took;
    if (answer.lookup.status == Lookup::Status::Found)
        tryAddresses(answer.lookup.addresses);
    else
        end(describeLookup(answer.lookup.status, m_hop));
}

void Transfer::tryAddresses(QList<QHostAddress> addresses)
{
    if (m_provenance.isFromPublicServer && !m_options.allowPrivate) {
        if (const auto refusal = removePrivate(addresses, m_hop, !m_result.redirects.isEmpty()))
            return end(*refusal);
    }
    m_addresses = AddressFallback(m_shared.names.inOrder(m_hop.url, addresses));
    send();
}

void Transfer::send()
{
    enter(State::AwaitingHead);
    m_hop.address = m_addresses.current();
    if (m_shared.routes.seemsLost(m_hop))
        return onConnectFailed(describeOffline(m_hop.url.host));
    const Lane::Method method = m_stepUnlessLogin ? Lane::Method::Head : m_method;
    qCDebug(httpLog) << "row" << m_result.index + 1 << (method == Lane::Method::Head ? "HEAD" : "GET")
                     << m_hop.url.origin() << "at" << m_hop.address.toString() << "proxy"
                     << m_hop.proxy.hostName() << m_hop.proxy.port();
    QNetworkRequest request = m_shared.plan.request(m_rowUrl, m_provenance, m_hop,
                                                    m_trail.cookiesFor(m_hop.url, m_shared.plan.cookies()));
    request.setTransferTimeout(
        static_cast<int>(std::clamp(m_clock.timeLeft(), 1ms, inactivityTimeout(m_options)).count()));
    m_trust = m_shared.plan.trust();
    const auto preemptive =
        m_proxyHasChallenged || !m_hop.url.secure ? std::nullopt : withPreemptiveLogin(m_hop.proxy);
    m_reply = m_lane.send(method, request, m_hop.url.origin(), preemptive.value_or(m_hop.proxy), m_trust);
    if (!m_reply)
        return end(describeShortage());

    // This cannot wait for the headers, since Qt's thread may have read megabytes by the time that we see
    // them.
    m_reply->setReadBufferSize(readBufferSize);
    m_transferTimeout.follow(*m_reply);
    m_facts.follow(*m_reply, *this);
    connect(m_reply, &QNetworkReply::metaDataChanged, this, &Transfer::readHead);
    connect(m_reply, &QNetworkReply::readyRead, this, &Transfer::readBody);
    connect(m_reply, &QNetworkReply::finished, this, &Transfer::onFinished);
    const bool hasAlternative = m_addresses.hasUntried() || mayTryHttp();
    if (hasAlternative || !m_addresses.isAtFirst())
        connect(m_reply, &QNetworkReply::requestSent, this, &Transfer::onConnected);
    const std::chrono::milliseconds limit = m_addresses.hasUntried() ? addressTimeout : httpsTimeout;
    if (hasAlternative)
        m_shortWait.start(std::min(limit, inactivityTimeout(m_options) / 2));
}

void Transfer::onConnected()
{
    if (m_state == State::AwaitingHead)
        m_shortWait.stop();
    if (!m_addresses.isAtFirst())
        m_shared.names.noteWorking(m_hop.url, m_hop.address);
}

void Transfer::onFailedWithoutResponse()
{
    const QNetworkReply::NetworkError error = m_reply->error();
    if (m_stepUnlessLogin)
        return goOn(*std::exchange(m_stepUnlessLogin, {}));
    // The proxy may require a scheme other than Basic, which Qt can answer.
    if (error == QNetworkReply::ProxyAuthenticationRequiredError && withPreemptiveLogin(m_hop.proxy) &&
        !std::exchange(m_proxyHasChallenged, true))
        return goOn(SameHop());

    if (!m_hop.tlsErrors.isEmpty()) {
        m_shared.plan.trustRootsOfEnvironment();
        if (m_shared.plan.trust() != m_trust)
            return goOn(SameHop());
    }
    m_hop.hadAgreedOnCipher = m_hop.url.secure && !m_reply->sslConfiguration().sessionCipher().isNull();
    const Ending ending = unlessOffline(describeFailure(error, m_reply->errorString(), m_hop));
    // On Windows, a server that answers and closes at once can overtake Qt's signal that the request was
    // sent.
    const bool wasSent = m_hop.connected || (error == QNetworkReply::RemoteHostClosedError &&
                                             !m_hop.url.secure && !m_addresses.hasUntried());
    if (wasSent && m_method == Lane::Method::Head &&
        (ending.cause == Cause::Reset || ending.cause == Cause::Unreadable ||
         (ending.cause == Cause::Proxy && error == QNetworkReply::RemoteHostClosedError)))
        return goOn(NextHop{m_hop.url, Lane::Method::Get, false});
    // Qt resends a request that got no response at all, so this one may have got a 401 with a truncated body.
    if (wasSent && ending.cause == Cause::Reset && m_hop.timesSent <= 1)
        return checkForLogin(ending);
    if (ending.outcome == Outcome::Tls)
        m_result.address = m_hop.address.toString();
    const bool couldNotConnect =
        !m_hop.connected && (ending.cause == Cause::Refused || ending.cause == Cause::Offline ||
                             ending.cause == Cause::Reset || ending.cause == Cause::Timeout);
    couldNotConnect ? onConnectFailed(ending) : endOrTryHttp(ending);
}

void Transfer::onConnectFailed(const Ending &ending)
{
    if (const auto last = m_addresses.fail(ending))
        endOrTryHttp(*last);
    else
        goOn(SameHop());
}

void Transfer::endOrTryHttp(const Ending &ending)
{
    const auto plain = mayTryHttp() ? m_httpFallback.urlAfter(ending, m_hop) : std::nullopt;
    plain ? goOn(NextHop{*plain, m_method, false}) : end(ending);
}

void Transfer::checkForLogin(NextStep otherwise)
{
    m_stepUnlessLogin = std::move(otherwise);
    goOn(SameHop());
}

Ending Transfer::unlessOffline(const Ending &ending) const
{
    return ending.cause != Cause::Local && m_shared.routes.isLost(m_hop) ? describeOffline(m_hop.url.host)
                                                                         : ending;
}

void Transfer::onTimeout(const Ending &ending)
{
    end(m_state == State::LookingUp ? describeLookup(Lookup::Status::Silent, m_hop) : unlessOffline(ending));
}

void Transfer::onShortWaitOver()
{
    if (m_state == State::AwaitingHead && !m_addresses.hasUntried()) {
        endOrTryHttp(describeTimeout(m_shortWait.intervalAsDuration(), m_hop));
    } else if (m_state == State::AwaitingHead) {
        m_addresses.skipSlowAddress();
        goOn(SameHop());
    } else if (m_state == State::SkippingBody) {
        goOn(m_nextStep);
    } else if (m_state == State::BetweenHops) {
        takeNextHop();
    } else if (isBackpressured()) {
        m_shortWait.start();
    } else {
        end(describeUnframedBody());
    }
}

void Transfer::readHead()
{
    if (m_state != State::AwaitingHead)
        return;
    const QVariant code = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute);
    const int status = code.toInt();
    // An interim status counts only if Qt stops there.
    if (!code.isValid() || (status / 100 == 1 && !m_reply->isFinished()))
        return;

    m_shortWait.stop();
    m_shared.routes.noteAnswer();
    const auto unlessLogin = std::exchange(m_stepUnlessLogin, {});
    if (unlessLogin && status != 401 && status != 407)
        return goOn(*unlessLogin);
    m_facts.noteResponse(*m_reply, status);
    qCDebug(httpLog) << "row" << m_result.index + 1 << "status" << status << "with" << m_result.headers.size()
                     << "headers at" << m_clock.elapsed().count() << "ms";
    if (auto next = stepAfterHead(exchange(), m_reply->rawHeader("location"), m_trail)) {
        enter(State::SkippingBody);
        m_nextStep = std::move(*next);
        m_skippedBytes = 0;
        m_shortWait.start(std::min(skipTimeout, m_options.timeout / 10));
        return;
    }
    startBody();
}

void Transfer::startBody()
{
    enter(State::ReadingBody);
    if (m_result.headers.isEmpty())
        m_shortWait.start(std::min(closeTimeout, inactivityTimeout(m_options) / 2));
    const bool hasBody = m_method == Lane::Method::Get;
    const auto onRoom = [this] { onQueueHasRoom(); };
    m_body.emplace(m_result, m_options, !hasBody);
    if (m_savesBody && hasBody)
        m_body->saveAs(m_shared.disk, m_rowUrl.pathAndQuery, onRoom);
    if (Inspector *inspector = m_shared.inspector) {
        Inspector::Opened opened = inspector->open({m_result, m_hop.url, hasBody});
        m_result.reader = opened.reader;
        m_body->inspectWith(*m_shared.pages, std::move(opened), onRoom);
    }
    if (m_shared.plan.stopsInLargeFiles())
        m_body->stopEarlyInLargeFile();
}

void Transfer::readBody()
{
    readHead();
    std::array<char, 65536> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init): read() fills it
    while ((m_state == State::SkippingBody || m_state == State::ReadingBody) && m_reply->isOpen() &&
           m_reply->bytesAvailable() > 0) {
        if (isBackpressured()) {
            if (m_body->isInspectionBehind())
                m_clock.pause();
            return m_transferTimeout.hold();
        }
        const qint64 size =
            m_reply->read(buffer.data(), m_body ? m_body->wantedBytes(buffer.size()) : std::ssize(buffer));
        if (size <= 0)
            return;
        m_transferTimeout.release();
        if (m_state == State::ReadingBody && m_shortWait.isActive())
            m_shortWait.start();
        consume(QByteArrayView(buffer.data(), size));
    }
}

bool Transfer::isBackpressured() const
{
    return m_state == State::ReadingBody && (m_body->isDiskBehind() || m_body->isInspectionBehind()) &&
           m_reply->isOpen() && m_reply->bytesAvailable() > 0;
}

void Transfer::consume(QByteArrayView data)
{
    if (m_state == State::SkippingBody) {
        m_skippedBytes += data.size();
        if (m_skippedBytes > maxSkippedBytes)
            goOn(m_nextStep);
        return;
    }
    const BodyReader::State body = m_body->feed(data);
    if (body == BodyReader::State::Corrupt && !asksForLogin(m_result))
        end(describeCorruptBody());
    else if (body != BodyReader::State::Reading)
        endBody(Connection::Close);
}

void Transfer::onFinished()
{
    readBody();
    if (m_state != State::AwaitingHead && m_state != State::SkippingBody && m_state != State::ReadingBody)
        return;
    const QNetworkReply::NetworkError error = m_reply->error();
    const Connection connection = !isTransportError(error) && leavesConnectionClean(m_result)
                                      ? Connection::Reusable
                                      : Connection::Close;
    if (m_state == State::SkippingBody)
        return goOn(m_nextStep, connection);
    if (m_transferTimeout.hasEnded(*m_reply)) {
        const bool isStall = m_reply->request().transferTimeout() == m_options.stallTimeout.count();
        return onTimeout(isStall ? describeStall(m_options.stallTimeout, m_hop)
                                 : describeTimeout(m_options.timeout, m_hop));
    }
    // The server has finished in time, so the deadline must not fire while we catch up.
    if (isBackpressured())
        return m_clock.holdDeadline();

    if (isTransportError(error))
        qCDebug(httpLog) << "row" << m_result.index + 1 << error << "connected" << m_hop.connected;
    if (m_state == State::AwaitingHead)
        return onFailedWithoutResponse();
    if (!asksForLogin(m_result) && (isTransportError(error) || !m_body->isComplete()))
        return end(unlessOffline(describeCutBody()));
    endBody(connection);
}

void Transfer::onQueueHasRoom()
{
    if (m_state != State::ReadingBody)
        return;
    m_clock.resume();
    m_reply->isFinished() ? onFinished() : readBody();
}

void Transfer::endBody(Connection connection)
{
    if (const auto fault = framingError(exchange()))
        return end(*fault);
    if (!m_shared.inspector)
        return end(endingOfResponse(exchange()), connection);
    enter(State::Inspecting);
    m_clock.pause();
    m_shortWait.stop();
    m_body->finishInspection(
        [this, connection](const QByteArray &location) { onInspected(location, connection); });
}

void Transfer::onInspected(const QByteArray &location, Connection connection)
{
    if (m_state != State::Inspecting)
        return;
    if (location.isEmpty() || m_options.maxRedirects == 0)
        return end(endingOfResponse(exchange()), connection);
    m_body->discard([this, connection, next = m_trail.follow(exchange(), location)] {
        if (m_state != State::Inspecting)
            return;
        m_body.reset();
        m_clock.resume();
        goOn(next, connection);
    });
}

void Transfer::goOn(NextStep next, Connection connection)
{
    if (const auto *ending = std::get_if<Ending>(&next))
        return end(*ending, connection);
    enter(State::BetweenHops);
    m_nextStep = std::move(next);
    freeLane(connection);
}

void Transfer::end(const Ending &last, Connection connection)
{
    const Ending ending = m_httpFallback.combine(last, m_result, m_options);
    enter(State::Ending);
    m_clock.pause();
    m_result.duration = m_clock.elapsed();
    m_result.outcome = ending.outcome;
    m_result.cause = ending.cause;
    m_result.cause = causeOf(m_result);
    m_result.message = ending.message;
    if (m_hop.isMapped && !m_hop.answered && ending.cause != Cause::Stopped)
        appendSentence(m_result.message,
                       Text::tr("This host is mapped elsewhere, so check the mapping too."));
    // One malformed line makes Qt drop every header.
    if (m_hop.answered && m_result.headers.isEmpty() && m_result.status >= 200)
        appendSentence(m_result.message, Text::tr("The response's headers were missing or unreadable."));
    freeLane(connection);
}

void Transfer::freeLane(Connection connection)
{
    m_shortWait.stop();
    if (QNetworkReply *reply = std::exchange(m_reply, nullptr))
        reply->disconnect(this);
    if (connection == Connection::Reusable) {
        m_lane.release();
        onLaneFree();
    } else {
        // Resetting deletes the reply, whose signal may be on the stack.
        QMetaObject::invokeMethod(this, &Transfer::resetLane, Qt::QueuedConnection);
    }
}

void Transfer::resetLane()
{
    // The lane may already have been reset by stop(), or by an ending between hops.
    if (m_state != State::BetweenHops && m_state != State::Ending)
        return;
    m_lane.reset();
    onLaneFree();
}

void Transfer::onLaneFree()
{
    if (m_state == State::BetweenHops)
        return std::holds_alternative<SameHop>(m_nextStep) ? send() : awaitNextHop();
    enter(State::ClosingFile);
    if (m_body)
        m_body->close(m_shared.plan.savesTruncatedBodies(), [this] { finish(); });
    else
        finish();
}

void Transfer::awaitNextHop()
{
    m_hostsAsked.append(m_hop.url.host);
    const QString &host = std::get<NextHop>(m_nextStep).url.host;
    const auto wait =
        m_shared.waitBeforeHop && m_hostsAsked.contains(host) ? m_shared.waitBeforeHop(host) : 0ms;
    if (wait <= 0ms)
        return takeNextHop();
    m_clock.extendDeadline(wait);
    m_shortWait.start(wait);
}

void Transfer::takeNextHop()
{
    const NextHop &next = std::get<NextHop>(m_nextStep);
    if (next.isRedirect) {
        m_result.redirects.append({m_result.finalUrl, *m_result.status});
        m_result.fragment = m_trail.fragment();
        if (!isPrivateServer(m_hop.url.host, m_hop.address))
            m_provenance.isFromPublicServer = true;
    }
    m_method = next.method;
    request(next.url);
}

void Transfer::finish()
{
    if (const QString stale = std::exchange(m_earlierFile, {});
        !stale.isEmpty() && m_result.bodyFile != stale)
        return m_shared.disk.post(
            0, [stale] { QFile::remove(stale); }, [this] { finish(); });
    enter(State::Done);
    appendSentence(m_result.message, m_rowUrl.repairs);
    if (m_result.outcome != Outcome::Response)
        m_result.reader.reset();
    m_done(std::move(m_result));
}

} // namespace batchfetch
