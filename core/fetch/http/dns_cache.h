#pragma once

#include "base/url/web_url.h"
#include "fetch/http/lookup_threads.h"

#include <QElapsedTimer>
#include <QHash>
#include <QTimer>

namespace batchfetch {

/// What one batch knows of names. The next batch asks again, since it may be meant to see a change.
class DnsCache : public QObject {
public:
    using Time = std::chrono::milliseconds;

    struct Answer {
        Lookup lookup;
        Time took{0};
    };
    using Waiter = std::function<void(const Answer &)>;

    /// A lookup that takes longer than `limit` counts as silent. Times are those of `clock`.
    DnsCache(LookupThreads &threads, QElapsedTimer clock, Time limit);

    /// For a request that is about to go. Nothing unless there is a fresh answer.
    std::optional<Answer> take(const QString &name);
    [[nodiscard]] bool isKnown(const QString &name) const;
    /// Looks the name up, unless that is under way. `waiter` is called later, unless `owner` is gone by then.
    void await(const QString &name, QObject *owner, Waiter waiter);
    [[nodiscard]] bool hasSpareThread() const { return m_threads.hasSpareThread(); }

    /// If the name failed in a lookup that began before `time`, it is to be asked for again.
    void forgetFailure(const QString &name, Time time);
    /// The same for every name, and the present time.
    void forgetFailures() { m_trustedFrom = now(); }

    /// The order in which to try them: the one that has worked first, and IPv6 and IPv4 by turns.
    [[nodiscard]] QList<QHostAddress> inOrder(const WebUrl &url, const QList<QHostAddress> &addresses) const;
    void noteWorking(const WebUrl &url, const QHostAddress &address)
    {
        m_working.insert(url.origin(), address);
    }

private:
    struct Known {
        Answer answer;
        Time askedAt{0};
        Time expiresAt{0};
    };
    struct Pending {
        QTimer *limit = nullptr; // a child, which also tells one lookup of a name from the next
        Time askedAt{0};
        QList<std::pair<QPointer<QObject>, Waiter>> waiters{};
    };

    [[nodiscard]] Time now() const { return Time(m_clock.elapsed()); }
    [[nodiscard]] bool isFresh(const Known &known) const;
    void lookUp(const QString &name);
    void settle(const QString &name, QTimer *limit, const Lookup &lookup);
    void dropExpired();

    LookupThreads &m_threads;
    QElapsedTimer m_clock;
    Time m_limit;
    Time m_trustedFrom{0};
    Time m_lastDrop{0};
    QHash<QString, Known> m_known;
    QHash<QString, Pending> m_pending;
    QHash<QString, QHostAddress> m_working;
};

} // namespace batchfetch
