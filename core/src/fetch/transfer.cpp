#include "fetch/transfer.h"

#include "support/http.h"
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

Transfer::Transfer(Lane &lane, const RequestPlan &plan, WebUrl url, FetchResult row, Done done)
    : m_lane(lane), m_plan(plan), m_rowUrl(std::move(url)), m_result(std::move(row)), m_done(std::move(done)),
      m_trail(plan.options().maxRedirects),
      m_method(plan.options().head ? Lane::Method::Head : Lane::Method::Get)
{
    m_deadline.setSingleShot(true);
    m_deadline.setTimerType(Qt::PreciseTimer);
    m_deadline.callOnTimeout(
        this, [this] { end(describeTimeout(m_plan.options().timeout, m_hop), Connection::Spoiled); });
    m_skipBodyTimer.setSingleShot(true);
    m_skipBodyTimer.callOnTimeout(this, [this] { std::exchange(m_afterBody, {})(Connection::Spoiled); });

    m_clock.start();
    m_deadline.start(plan.options().timeout);
    request(m_rowUrl);
}

void Transfer::stop(Outcome outcome)
{
    end(describeStop(outcome, true), Connection::Spoiled);
    resumeOnResetLane();
}

void Transfer::request(WebUrl url)
{
    m_hop = {};
    m_hop.url = std::move(url);
    m_skippedBytes = 0;
    const auto proxy = m_plan.proxies().proxyFor(m_hop.url);
    if (!proxy)
        return end({Outcome::Proxy, proxy.problem().message}, Connection::Spoiled);
    m_hop.proxy = *proxy;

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

void Transfer::readHead()
{
    if (m_hop.answered)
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
    m_afterBody = stepAfter(status);
    if (m_afterBody) {
        m_skipBodyTimer.start(std::min(longestSkip, m_plan.options().timeout / 10));
        return;
    }
    m_body.emplace(m_result, m_plan.options(), m_method == Lane::Method::Head);
    if (!m_plan.options().bodyDirectory.isEmpty() && m_method == Lane::Method::Get)
        m_body->saveAs(m_rowUrl.pathAndQuery);
}

void Transfer::recordResponse(int status)
{
    m_hop.answered = true;
    m_result.status = status;
    if (m_result.redirects.isEmpty())
        m_result.firstStatus = status;
    m_result.headers = headersOf(*m_reply);
}

Transfer::Step Transfer::stepAfter(int status)
{
    const auto endWith = [this](const Ending &ending) {
        return [this, ending](Connection connection) { end(ending, connection); };
    };
    if (status / 100 == 1) {
        return endWith(
            {Outcome::Protocol,
             Text::tr("The server sent an interim answer (%1) that this version of Qt cannot read past. "
                      "Try the URL in a browser.")
                 .arg(status)});
    }
    if (m_method == Lane::Method::Head && status >= 400) {
        return [this](Connection connection) {
            m_method = Lane::Method::Get;
            leaveHop(connection, [this] { request(m_hop.url); });
        };
    }
    if (!isRedirectStatus(status) || m_plan.options().maxRedirects == 0)
        return {};
    if (m_result.headers.isEmpty())
        return endWith(
            {Outcome::Protocol, Text::tr("This redirect could not be followed. Try the URL in a browser.")});

    const QByteArray location = m_reply->rawHeader("location");
    if (location.trimmed().isEmpty())
        return {};
    const auto next = m_trail.follow(m_hop.url, m_result.headers, location);
    if (!next)
        return endWith({Outcome::Redirect, next.problem().message});
    return [this, status, url = *next](Connection connection) {
        leaveHop(connection, [this, status, url] {
            m_result.redirects.append({m_result.finalUrl, status});
            request(url);
        });
    };
}

void Transfer::readBody()
{
    readHead();
    std::array<char, 65536> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init): read() fills it
    while (m_hop.answered && m_reply->isOpen() && m_reply->bytesAvailable() > 0) {
        const qint64 size = m_reply->read(buffer.data(), buffer.size());
        if (size <= 0)
            return;
        if (m_afterBody) {
            m_skippedBytes += size;
            if (m_skippedBytes > mostSkippedBytes)
                return std::exchange(m_afterBody, {})(Connection::Spoiled);
            continue;
        }
        switch (m_body->feed(QByteArrayView(buffer.data(), size))) {
        case BodyReader::State::Reading: break;
        case BodyReader::State::Capped: return end({}, Connection::Spoiled);
        case BodyReader::State::Corrupt:
            if (isChallenge(*m_result.status))
                return end({}, Connection::Spoiled);
            return end(
                {Outcome::Incomplete, Text::tr("The body is labelled as compressed but would not decode. "
                                               "The server's compression needs checking.")},
                Connection::Spoiled);
        }
    }
}

void Transfer::onFinished()
{
    readBody();
    if (!m_reply)
        return;
    if (m_afterBody)
        return std::exchange(m_afterBody, {})(connectionAfterReply());

    // We disconnect before our own aborts, so this one is Qt's transfer timeout. Newer versions name it so.
    const QNetworkReply::NetworkError error = m_reply->error();
    const int stall = m_reply->request().transferTimeout();
    if (error == QNetworkReply::OperationCanceledError || (error == QNetworkReply::TimeoutError && stall > 0))
        return end(describeStall(std::chrono::milliseconds(stall), m_hop), Connection::Spoiled);
    if (!m_hop.answered)
        return end(describeFailure(error, m_reply->errorString(), m_hop), Connection::Spoiled);
    if (!isChallenge(*m_result.status) && (isTransportError(error) || !m_body->isComplete())) {
        return end(
            {Outcome::Incomplete, Text::tr("The body was cut short. Try again; if it stays so, the fault "
                                           "is the server's.")},
            Connection::Spoiled);
    }
    end({}, connectionAfterReply());
}

Transfer::Connection Transfer::connectionAfterReply() const
{
    // After a 1xx, Qt 6.4 would hand the real response to the next request on the connection.
    const int status = *m_result.status;
    const bool clean = !isTransportError(m_reply->error()) && status >= 200 && !isChallenge(status) &&
                       !m_result.headers.isEmpty();
    return clean ? Connection::Reusable : Connection::Spoiled;
}

void Transfer::end(const Ending &ending, Connection connection)
{
    if (std::exchange(m_ended, true))
        return;
    m_deadline.stop();
    m_result.duration = std::chrono::milliseconds(m_clock.elapsed());
    m_result.outcome = ending.outcome;
    m_result.message = ending.message;
    // One malformed line makes Qt drop every header.
    if (m_hop.answered && m_result.headers.isEmpty() && m_result.status >= 200)
        appendSentence(m_result.message, Text::tr("The response's headers were missing or unreadable."));
    if (m_body && ending.outcome == Outcome::Response)
        appendSentence(m_result.message, m_body->finish());
    m_body.reset();
    appendSentence(m_result.message, m_rowUrl.repairs);
    leaveHop(connection, [this] { m_done(std::move(m_result)); });
}

void Transfer::leaveHop(Connection connection, std::function<void()> next)
{
    m_skipBodyTimer.stop();
    if (QNetworkReply *reply = std::exchange(m_reply, nullptr))
        reply->disconnect(this);
    if (connection == Connection::Reusable) {
        m_lane.release();
        next();
        return;
    }
    // Resetting deletes the reply, whose signal may be on the stack.
    m_afterReset = std::move(next);
    QMetaObject::invokeMethod(this, &Transfer::resumeOnResetLane, Qt::QueuedConnection);
}

void Transfer::resumeOnResetLane()
{
    if (const auto next = std::exchange(m_afterReset, {})) {
        m_lane.reset();
        next();
    }
}

} // namespace batchfetch
