#pragma once

#include <batchfetch/fetch_result.h>

#include "fetch/body_reader.h"
#include "fetch/failure.h"
#include "fetch/lane.h"
#include "fetch/redirect_trail.h"
#include "fetch/request_plan.h"

#include <QElapsedTimer>
#include <QTimer>

#include <functional>

namespace batchfetch {

/// One attempt at one row: its hops, its deadline and its body. Every ending goes through end().
class Transfer : public QObject {
public:
    using Done = std::function<void(FetchResult)>;

    /// `row` has the index, URL, attempt number and start time filled in. `done` is called exactly once,
    /// never from the constructor, and with the lane fit for another request. It may deleteLater() the
    /// transfer.
    Transfer(Lane &lane, const RequestPlan &plan, WebUrl url, FetchResult row, Done done);

    /// Aborts, and calls `done` before it returns. Not safe inside a signal of a reply.
    void stop(Outcome outcome);

private:
    enum class Connection { Reusable, Spoiled };
    using Step = std::function<void(Connection)>;

    void request(WebUrl url);
    void readHead();
    void recordResponse(int status);
    Step stepAfter(int status);
    void readBody();
    void onFinished();
    [[nodiscard]] Connection connectionAfterReply() const;

    void end(const Ending &ending, Connection connection);
    void leaveHop(Connection connection, std::function<void()> next);
    void resumeOnResetLane();

    Lane &m_lane;
    const RequestPlan &m_plan;
    const WebUrl m_rowUrl;
    FetchResult m_result;
    Done m_done;

    QElapsedTimer m_clock;
    QTimer m_deadline;
    QTimer m_skipBodyTimer;
    RedirectTrail m_trail;
    Lane::Method m_method;

    Hop m_hop;
    QNetworkReply *m_reply = nullptr;
    std::optional<BodyReader> m_body; // of a final response
    Step m_afterBody;                 // of any other response, whose body is skipped
    qint64 m_skippedBytes = 0;
    std::function<void()> m_afterReset;
    bool m_ended = false;
};

} // namespace batchfetch
