#include "http/transfer.h"

#include "support/http.h"
#include "support/logging.h"
#include "support/text.h"
#include "url/password.h"

#include <array>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// A redirect's body is read only to keep the connection, which is worth this much and no more.
constexpr auto longestSkip = 200ms;
constexpr qint64 mostSkippedBytes = qint64{64} * 1024;

constexpr qint64 readBufferSize = qint64{256} * 1024;

/// Higher codes only restate the HTTP status.
bool isTransportError(QNetworkReply::NetworkError error)
{
    return (error != QNetworkReply::NoError && error <= QNetworkReply::UnknownProxyError) ||
           error == QNetworkReply::ProtocolFailure;
}

/// Qt holds back the body of these and may cut it, so only their status can be trusted.
bool isChallenge(int status)
{
    return status == 401 || status == 407;
}

QList<Header> headersOf(const QNetworkReply &reply)
{
    QList<Header> headers;
    headers.reserve(reply.rawHeaderPairs().size());
    for (const auto &[rawName, value] : reply.rawHeaderPairs()) {
        const QByteArray name = rawName.toLower();
        if (name == "set-cookie") {
            const QByteArrayList cookies = value.split('\n');
            for (const QByteArray &cookie : cookies)
                headers.append({name, cookie});
        } else if (name == "location") {
            headers.append({name, displayUrl(QString::fromLatin1(value)).toLatin1()});
        } else {
            headers.append({name, value});
        }
    }
    return headers;
}

} // namespace

Transfer::Transfer(Lane &lane, DiskQueue &disk, const RequestPlan &plan, WebUrl url, FetchResult row,
                   Done done)
    : m_lane(lane), m_disk(disk), m_plan(plan), m_rowUrl(std::move(url)), m_result(std::move(row)),
      m_done(std::move(done)), m_earlierFile(std::exchange(m_result.bodyFile, {})),
      m_trail(plan.options().maxRedirects),
      m_method(plan.options().head ? Lane::Method::Head : Lane::Method::Get)
{
    for (QTimer *timer : {&m_deadline, &m_stallTimer, &m_skipTimer}) {
        timer->setSingleShot(true);
        timer->setTimerType(Qt::PreciseTimer);
    }
    m_deadline.callOnTimeout(this, &Transfer::onDeadline);
    m_stallTimer.callOnTimeout(
        this, [this] { end(describeStall(m_plan.options().stallTimeout, m_hop), Connection::Spoiled); });
    m_skipTimer.callOnTimeout(this, [this] { stopSkipping(Connection::Spoiled); });

    m_clock.start();
    m_deadline.start(plan.options().timeout);
    request(m_rowUrl);
}

void Transfer::stop(Outcome outcome)
{
    if (m_state < State::Ending)
        end(describeStop(outcome, true), Connection::Spoiled);
    resetLane();
}

void Transfer::enter(State state)
{
    Q_ASSERT(state == State::AwaitingHead ? m_state == State::BetweenHops : state > m_state);
    m_state = state;
}

void Transfer::request(WebUrl url)
{
    enter(State::AwaitingHead);
    restartStallTimer();
    m_hop = {};
    m_hop.url = std::move(url);
    const auto proxy = m_plan.proxies().proxyFor(m_hop.url);
    if (!proxy)
        return end({Outcome::Proxy, proxy.problem().message}, Connection::Spoiled);
    m_hop.proxy = *proxy;
    qCDebug(httpLog) << "row" << m_result.index + 1 << (m_method == Lane::Method::Head ? "HEAD" : "GET")
                     << m_hop.url.origin() << "proxy" << m_hop.proxy.hostName() << m_hop.proxy.port();

    const QNetworkRequest request =
        m_plan.request(m_rowUrl, m_hop.url, m_hop.proxy, m_trail.cookiesFor(m_hop.url));
    m_result.finalUrl = sentUrl(request);
    m_reply = m_lane.send(m_method, request, m_hop.url.origin(), m_hop.proxy, m_plan.trust());
    connect(m_reply, &QNetworkReply::requestSent, this, [this] { m_hop.sent = true; });
    connect(m_reply, &QNetworkReply::sslErrors, this,
            [this](const QList<QSslError> &errors) { m_hop.tlsErrors = errors; });
    connect(m_reply, &QNetworkReply::metaDataChanged, this, &Transfer::readHead);
    connect(m_reply, &QNetworkReply::readyRead, this, &Transfer::readBody);
    connect(m_reply, &QNetworkReply::finished, this, &Transfer::onFinished);
}

void Transfer::restartStallTimer()
{
    if (const FetchOptions &options = m_plan.options();
        options.stallTimeout > 0ms && options.stallTimeout < options.timeout)
        m_stallTimer.start(options.stallTimeout);
}

void Transfer::onDeadline()
{
    const auto limit = m_plan.options().timeout;
    end(isWaitingForDisk() ? describeSlowDisk(limit) : describeTimeout(limit, m_hop), Connection::Spoiled);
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

    recordResponse(status);
    // Bounding the buffer costs extra hand-offs between threads, which a small body can do without.
    bool hasLength = false;
    if (m_result.header("content-length").toLongLong(&hasLength) > readBufferSize || !hasLength ||
        !m_result.header("transfer-encoding").isEmpty())
        m_reply->setReadBufferSize(readBufferSize);
    if (auto next = decideAfter(status)) {
        enter(State::SkippingBody);
        m_afterSkip = std::move(*next);
        m_skippedBytes = 0;
        m_stallTimer.stop();
        m_skipTimer.start(std::min(longestSkip, m_plan.options().timeout / 10));
        return;
    }
    enter(State::ReadingBody);
    m_body.emplace(m_result, m_plan.options(), m_method == Lane::Method::Head);
    if (!m_plan.options().bodyDirectory.isEmpty() && m_method == Lane::Method::Get) {
        m_body->saveAs(m_disk, m_rowUrl.pathAndQuery, [this] { onDiskHasRoom(); });
        connect(&m_disk, &DiskQueue::hasRoom, this, &Transfer::onDiskHasRoom);
    }
}

void Transfer::recordResponse(int status)
{
    m_hop.answered = true;
    m_result.status = status;
    if (m_result.redirects.isEmpty())
        m_result.firstStatus = status;
    m_result.headers = headersOf(*m_reply);
    qCDebug(httpLog) << "row" << m_result.index + 1 << "status" << status << "with" << m_result.headers.size()
                     << "headers at" << m_clock.elapsed() << "ms";
}

std::optional<Transfer::AfterSkip> Transfer::decideAfter(int status)
{
    if (status / 100 == 1) {
        return Ending{
            Outcome::Protocol,
            Text::tr("The server sent an interim answer (%1) that this version of Qt cannot read past. "
                     "Try the URL in a browser.")
                .arg(status)};
    }
    if (m_method == Lane::Method::Head && status >= 400)
        return NextHop{m_hop.url, Lane::Method::Get, false};
    if (!isRedirectStatus(status) || m_plan.options().maxRedirects == 0)
        return std::nullopt;
    if (m_result.headers.isEmpty())
        return Ending{Outcome::Protocol,
                      Text::tr("This redirect could not be followed. Try the URL in a browser.")};

    const QByteArray location = m_reply->rawHeader("location");
    if (location.trimmed().isEmpty())
        return std::nullopt;
    const auto next = m_trail.follow(m_hop.url, m_result.headers, location);
    if (!next)
        return Ending{Outcome::Redirect, next.problem().message};
    return NextHop{*next, m_method, true};
}

void Transfer::readBody()
{
    readHead();
    std::array<char, 65536> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init): read() fills it
    while (hasResponse() && m_reply->isOpen() && m_reply->bytesAvailable() > 0) {
        if (isWaitingForDisk())
            return m_stallTimer.stop();
        const qint64 size =
            m_reply->read(buffer.data(), m_body ? m_body->wantedBytes(buffer.size()) : std::ssize(buffer));
        if (size <= 0)
            return;
        if (m_state == State::ReadingBody)
            restartStallTimer();
        consume(QByteArrayView(buffer.data(), size));
    }
}

bool Transfer::isWaitingForDisk() const
{
    return m_state == State::ReadingBody && m_body->isDiskBehind() && m_reply->isOpen() &&
           m_reply->bytesAvailable() > 0;
}

void Transfer::consume(QByteArrayView data)
{
    if (m_state == State::SkippingBody) {
        m_skippedBytes += data.size();
        if (m_skippedBytes > mostSkippedBytes)
            stopSkipping(Connection::Spoiled);
        return;
    }
    const BodyReader::State body = m_body->feed(data);
    if (body == BodyReader::State::Corrupt && !isChallenge(*m_result.status)) {
        end({Outcome::Incomplete, Text::tr("The body is labelled as compressed but would not decode. "
                                           "The server's compression needs checking.")},
            Connection::Spoiled);
    } else if (body != BodyReader::State::Reading) {
        end({}, Connection::Spoiled);
    }
}

void Transfer::onFinished()
{
    readBody();
    if (m_state == State::SkippingBody)
        return stopSkipping(connectionAfterReply());
    if (m_state != State::AwaitingHead && m_state != State::ReadingBody)
        return;
    // The server has done its part in time.
    if (isWaitingForDisk())
        return m_deadline.stop();

    const QNetworkReply::NetworkError error = m_reply->error();
    if (isTransportError(error))
        qCDebug(httpLog) << "row" << m_result.index + 1 << error << "sent" << m_hop.sent;
    if (m_state == State::AwaitingHead)
        return end(describeFailure(error, m_reply->errorString(), m_hop), Connection::Spoiled);
    if (!isChallenge(*m_result.status) && (isTransportError(error) || !m_body->isComplete())) {
        return end(
            {Outcome::Incomplete, Text::tr("The body was cut short. Try again; if it stays so, the fault "
                                           "is the server's.")},
            Connection::Spoiled);
    }
    end({}, connectionAfterReply());
}

void Transfer::onDiskHasRoom()
{
    if (m_state == State::ReadingBody)
        m_reply->isFinished() ? onFinished() : readBody();
}

Transfer::Connection Transfer::connectionAfterReply() const
{
    // After a 1xx, Qt 6.4 would hand the real response to the next request on the connection.
    const int status = *m_result.status;
    const bool clean = !isTransportError(m_reply->error()) && status >= 200 && !isChallenge(status) &&
                       !m_result.headers.isEmpty();
    return clean ? Connection::Reusable : Connection::Spoiled;
}

void Transfer::stopSkipping(Connection connection)
{
    if (const auto *ending = std::get_if<Ending>(&m_afterSkip))
        return end(*ending, connection);
    enter(State::BetweenHops);
    freeLane(connection);
}

void Transfer::end(const Ending &ending, Connection connection)
{
    enter(State::Ending);
    m_deadline.stop();
    m_stallTimer.stop();
    m_result.duration = std::chrono::milliseconds(m_clock.elapsed());
    m_result.outcome = ending.outcome;
    m_result.message = ending.message;
    // One malformed line makes Qt drop every header.
    if (m_hop.answered && m_result.headers.isEmpty() && m_result.status >= 200)
        appendSentence(m_result.message, Text::tr("The response's headers were missing or unreadable."));
    freeLane(connection);
}

void Transfer::freeLane(Connection connection)
{
    m_skipTimer.stop();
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
    // A stop, or an ending between hops, may have got here first.
    if (m_state != State::BetweenHops && m_state != State::Ending)
        return;
    m_lane.reset();
    onLaneFree();
}

void Transfer::onLaneFree()
{
    if (m_state == State::BetweenHops) {
        const NextHop &next = std::get<NextHop>(m_afterSkip);
        if (next.isRedirect)
            m_result.redirects.append({m_result.finalUrl, *m_result.status});
        m_method = next.method;
        return request(next.url);
    }
    enter(State::ClosingFile);
    if (m_body)
        m_body->close([this] { finish(); });
    else
        finish();
}

void Transfer::finish()
{
    if (const QString stale = std::exchange(m_earlierFile, {});
        !stale.isEmpty() && m_result.bodyFile.isEmpty())
        return m_disk.post(
            0, [stale] { QFile::remove(stale); }, [this] { finish(); });
    enter(State::Done);
    appendSentence(m_result.message, m_rowUrl.repairs);
    m_done(std::move(m_result));
}

} // namespace batchfetch
