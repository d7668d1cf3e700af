#pragma once

#include "fetch/http/address_fallback.h"
#include "fetch/http/attempt_clock.h"
#include "fetch/http/body_reader.h"
#include "fetch/http/dns_cache.h"
#include "fetch/http/lane.h"
#include "fetch/http/reply_facts.h"
#include "fetch/http/request_plan.h"
#include "fetch/http/response_rules.h"
#include "fetch/http/route_check.h"
#include "fetch/http/transfer_timeout.h"

#include <batchfetch/fetch_result.h>

#include <QTimer>

#include <functional>

namespace batchfetch {

/// One attempt at one row: its hops, its deadline and its body. Every ending goes through end().
class Transfer : public QObject {
public:
    using Done = std::function<void(InspectedResult)>;
    /// What the transfers of a batch share. All of it must outlive them.
    struct Shared {
        RequestPlan &plan;
        DnsCache &names;
        WorkQueue &disk;
        RouteCheck &routes;
        /// How long to wait before asking a host that this attempt has asked already. The deadline stands
        /// still.
        std::function<std::chrono::milliseconds(const QString &host)> waitBeforeHop{};
        /// Both or neither.
        Inspector *inspector = nullptr;
        WorkQueue *pages = nullptr;
    };

    /// `row` has the index, URL, attempt number and start time filled in, and the file of the attempt before,
    /// which is replaced or removed. `done` is called exactly once, never from the constructor, with the lane
    /// fit for another request and the body's file whole or gone. It may deleteLater() the transfer, which
    /// must live until then.
    /// A `probe` is asked for in place of `url`, as if a redirect had led there, and its body is not saved.
    Transfer(Lane &lane, const Shared &shared, WebUrl url, FetchResult row, Done done,
             const std::optional<WebUrl> &probe = {}, Provenance provenance = {});

    /// Aborts the request before it returns. `done` is called by then too, unless a file has to be closed.
    /// Not safe inside a signal of a reply.
    void stop(Outcome outcome);
    /// A request has been sent, and Qt has reported nothing of its response.
    [[nodiscard]] bool awaitsHeaders() const { return m_state == State::AwaitingHead && m_hop.connected; }
    /// Aborts such a request, and goes on with HEAD. In between it calls `wasEndless`, which says whether the
    /// abort has freed much memory. Not safe inside a signal of a reply.
    void interrupt(const std::function<bool()> &wasEndless);

    /// The latest.
    [[nodiscard]] const Hop &hop() const { return m_hop; }

private:
    /// In the order in which they come, except that BetweenHops leads back to one of the first two, and
    /// Inspecting may lead back to BetweenHops.
    enum class State {
        LookingUp,
        AwaitingHead,
        SkippingBody, ///< Of a response that is not the final one, to keep its connection.
        BetweenHops,  ///< Until the lane is fit for the next request, and the host's pace allows it.
        ReadingBody,
        Inspecting, ///< The body is whole. Until the inspector has read it, and said whether it leads on.
        Ending,     ///< The result is settled. Until the lane is fit for another row.
        ClosingFile,
        Done,
    };
    enum class Connection { Reusable, Spoiled };

    void enter(State state);
    [[nodiscard]] bool hasResponse() const
    {
        return m_state == State::SkippingBody || m_state == State::ReadingBody;
    }

    void request(WebUrl url);
    void onLookedUp(const DnsCache::Answer &answer);
    void tryAddresses(QList<QHostAddress> addresses);
    void send();
    void onConnected();
    void onFailedWithoutAnswer();
    void onUnreached(const Ending &ending);
    [[nodiscard]] bool mayTryHttp() const { return m_hop.url.isHttpsAssumed && !m_result.status; }
    void endOrTryHttp(const Ending &ending);
    /// For an attempt that has tried http after https: the ending that says the most.
    Ending endingAfterHttp(Ending ending);
    /// Qt reports a 401 or a 407 only once its body is whole, so HEAD is the way to learn of one whose body
    /// is not.
    void checkForLogin(NextStep otherwise);
    /// `ending`, unless this computer has lost its way to the host.
    [[nodiscard]] Ending unlessOffline(const Ending &ending) const;

    void onTransferTimeout();
    void onTimeUp(const Ending &ending);
    void onShortWaitOver();
    void readHead();
    [[nodiscard]] Exchange exchange() const { return {m_options, m_hop.url, m_method, m_result}; }
    void startBody();
    void readBody();
    /// The disk or the inspector keeps us from reading what has come.
    [[nodiscard]] bool isHeldUp() const;
    void consume(QByteArrayView data);
    void onFinished();
    void onQueueHasRoom();
    [[nodiscard]] Connection connectionAfterReply() const;
    void endBody(Connection connection);
    void onInspected(const QByteArray &location, Connection connection);

    void goOn(NextStep next, Connection connection);
    void end(const Ending &last, Connection connection);
    void freeLane(Connection connection);
    void resetLane();
    void onLaneFree();
    void awaitNextHop();
    void takeNextHop();
    void finish();

    Lane &m_lane;
    const Shared m_shared;
    const FetchOptions &m_options;
    const WebUrl m_rowUrl;
    InspectedResult m_result;
    Done m_done;
    QString m_earlierFile;
    const bool m_savesBody;
    Provenance m_provenance; // a redirect from a public server makes it public

    State m_state = State::BetweenHops;
    AttemptClock m_clock;
    TransferTimeout m_transferTimeout;
    QTimer m_shortWait; // for an address, a pace, a body that is skipped, or one with no end in sight
    RedirectTrail m_trail;
    Lane::Method m_method;
    Hop m_hop;
    ReplyFacts m_facts{m_hop, m_result};
    AddressFallback m_addresses;
    QStringList m_hostsAsked;
    bool m_proxyHasChallenged = false;
    bool m_wasInterrupted = false;
    QByteArray m_trust; // that the request was sent with
    std::optional<Ending> m_httpsFailure;
    std::optional<NextStep> m_stepUnlessLogin; // during checkForLogin()
    QNetworkReply *m_reply = nullptr;

    // From SkippingBody to the next request.
    NextStep m_nextStep;
    qint64 m_skippedBytes = 0;

    // From ReadingBody on.
    std::optional<BodyReader> m_body;
};

} // namespace batchfetch
