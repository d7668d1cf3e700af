#pragma once

#include <batchfetch/fetch_result.h>

#include "http/address_trial.h"
#include "http/body_reader.h"
#include "http/lane.h"
#include "http/names.h"
#include "http/redirect_trail.h"
#include "http/reply_facts.h"
#include "http/request_plan.h"
#include "http/route_check.h"

#include <QElapsedTimer>
#include <QTimer>

#include <functional>
#include <variant>

namespace batchfetch {

/// One attempt at one row: its hops, its deadline and its body. Every ending goes through end().
class Transfer : public QObject {
public:
    using Done = std::function<void(FetchResult)>;
    /// What the transfers of a batch share. All of it must outlive them.
    struct Shared {
        RequestPlan &plan;
        Names &names;
        DiskQueue &disk;
        RouteCheck &routes;
        /// How long to wait before asking a host that this attempt has asked already. The deadline stands
        /// still.
        std::function<std::chrono::milliseconds(const QString &host)> waitBeforeHop{};
    };

    /// `row` has the index, URL, attempt number and start time filled in, and the file of the attempt before,
    /// which is replaced or removed. `done` is called exactly once, never from the constructor, with the lane
    /// fit for another request and the body's file whole or gone. It may deleteLater() the transfer, which
    /// must live until then.
    Transfer(Lane &lane, const Shared &shared, WebUrl url, FetchResult row, Done done);

    /// Aborts the request before it returns. `done` is called by then too, unless a file has to be closed.
    /// Not safe inside a signal of a reply.
    void stop(Outcome outcome);
    /// The latest.
    [[nodiscard]] const Hop &hop() const { return m_hop; }

private:
    /// In the order in which they come, except that BetweenHops leads back to one of the first two.
    enum class State {
        LookingUp,
        AwaitingHead,
        SkippingBody, ///< Of a response that is not the final one, to keep its connection.
        BetweenHops,  ///< Until the lane is fit for the next request, and the host's pace allows it.
        ReadingBody,
        Ending, ///< The result is settled. Until the lane is fit for another row.
        ClosingFile,
        Done,
    };
    enum class Connection { Reusable, Spoiled };
    struct NextHop {
        WebUrl url;
        Lane::Method method;
        /// False where a HEAD is confirmed with GET.
        bool isRedirect;
    };
    /// To the next address, or with another login for the proxy.
    struct SameHop {};
    using AfterSkip = std::variant<Ending, NextHop, SameHop>;

    void enter(State state);
    [[nodiscard]] bool hasResponse() const
    {
        return m_state == State::SkippingBody || m_state == State::ReadingBody;
    }

    void request(WebUrl url);
    void onLookedUp(const Names::Answer &answer);
    void tryAddresses(const QList<QHostAddress> &addresses);
    void send();
    void onConnected();
    void onFailedWithoutAnswer();
    void onUnreached(const Ending &ending);
    /// `ending`, unless this computer has lost its way to the host.
    [[nodiscard]] Ending unlessOffline(const Ending &ending) const;

    void restartStallTimer();
    void onTimeUp(const Ending &ending);
    void onShortWaitOver();
    void readHead();
    /// Nothing for the final response.
    std::optional<AfterSkip> decideAfter(int status);
    void readBody();
    [[nodiscard]] bool isWaitingForDisk() const;
    void consume(QByteArrayView data);
    void onFinished();
    void onDiskHasRoom();
    [[nodiscard]] Connection connectionAfterReply() const;

    void goOn(AfterSkip next, Connection connection);
    void end(const Ending &ending, Connection connection);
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
    FetchResult m_result;
    Done m_done;
    QString m_earlierFile;

    State m_state = State::BetweenHops;
    QElapsedTimer m_clock;
    QTimer m_deadline;
    QTimer m_stallTimer; // not Qt's, which would run on while we wait for the disk
    QTimer m_shortWait;  // for an address, a pace, a body that is skipped, or one with no end in sight
    RedirectTrail m_trail;
    Lane::Method m_method;
    Hop m_hop;
    ReplyFacts m_facts{m_hop, m_result};
    AddressTrial m_addresses;
    QStringList m_hostsAsked;
    bool m_proxyHasChallenged = false;
    QNetworkReply *m_reply = nullptr;

    // From SkippingBody to the next request.
    AfterSkip m_afterSkip;
    qint64 m_skippedBytes = 0;

    // From ReadingBody on.
    std::optional<BodyReader> m_body;
};

} // namespace batchfetch
