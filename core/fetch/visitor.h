#pragma once

#include "base/cause.h"
#include "fetch/http/transfer.h"

namespace batchfetch {

/// Asks for a row that has had its result to be loaded once more, by the batch's Visitor.
struct Visit {
    qsizetype index = 0;
    /// The URL as it was typed, with its fragment and its login.
    QString url;
    Provenance provenance{};
    /// The URL was typed without a scheme, and only http has answered.
    bool fellBackToHttp = false;
    /// The row is about the server's own redirects, so the browser must not try https by itself.
    bool keepsScheme = false;
};

/// What the browser got. The reader, if there is one, has read the rendered page.
struct VisitResult : InspectedResult {
    /// Set if the visit failed for a reason that no plain request has. It takes the place of `cause`.
    CauseId fault{};
    /// The path of the page's picture, and a small JPEG of it.
    QString screenshot{};
    QByteArray thumbnail{};
};

/// The one way in which a browser takes part in a batch. The batch schedules its visits, so that they share
/// the limits, the pacing and the batch timer with the requests. It lives in the pool's thread, and
/// destroying it ends all of its visits.
class Visitor {
public:
    struct Callbacks {
        /// The browser has begun to ask for the page.
        std::function<void()> requested;
        /// It is called once, unless the visitor is destroyed first.
        std::function<void(VisitResult)> done;
    };

    Visitor() = default;
    virtual ~Visitor() = default;
    Q_DISABLE_COPY_MOVE(Visitor)

    /// The most visits that may run at once.
    [[nodiscard]] virtual int capacity() const = 0;
    virtual void start(const Visit &visit, const Transfer::Shared &shared, Callbacks callbacks) = 0;
};

using VisitorFactory = std::function<std::unique_ptr<Visitor>()>;

} // namespace batchfetch
