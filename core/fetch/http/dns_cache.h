#pragma once

#include "base/url/web_url.h"
#include "fetch/http/lookup_threads.h"

#include <QElapsedTimer>
#include <QHash>
#include <QTimer>

namespace batchfetch {

/// Caches the DNS answers of one batch. The next batch asks again, since it may be run to see a change.
class DnsCache : public QObject {
public:
    using Time = std::chrono::milliseconds;

    struct Answer {
        Lookup lookup;
        Time took{0};
    };
    using Waiter = std::function<void(const Answer &)>;

    /// A lookup that takes longer than `limit` times out. All times are measured on `clock`.
    DnsCache(LookupThreads &threads, QElapsedTimer clock, Time limit);

    /// Returns the cached answer for a request that is about to be sent, unless it has expired.
    std::optional<Answer> take(const QString &name);
    [[nodiscard]] bool isKnown(const QString &name) const;
    /// Starts a lookup unless one is running. `waiter` is called later, if `owner` still exists.
    void await(const QString &name, QObject *owner, Waiter waiter);
    [[nodiscard]] bool hasSpareThread() const { return m_threads.hasSpareThread(); }

    /// Forgets the failure of a lookup that began before `time`, so that the name is looked up again.
    void forgetFailure(const QString &name, Time time);
    void forgetFailures() { m_failuresValidFrom = now(); }

    /// Puts the address that has worked first, and then alternates between IPv6 and IPv4.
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
        QTimer *limit = nullptr; // a child object, which also identifies the lookup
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
    Time m_failuresValidFrom{0};
    Time m_lastDrop{0};
    QHash<QString, Known> m_known;
    QHash<QString, Pending> m_pending;
    QHash<QString, QHostAddress> m_working;
};

} // namespace batchfetch
