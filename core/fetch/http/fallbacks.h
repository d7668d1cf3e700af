#pragma once

#include "fetch/http/failure.h"

#include <QDeadlineTimer>

namespace batchfetch {

/// Tries the addresses of a host name one after another until one connects.
class AddressFallback {
public:
    AddressFallback() = default;
    explicit AddressFallback(QList<QHostAddress> addresses) : m_untried(std::move(addresses)) { next(); }

    /// Returns a null address if the list was empty.
    [[nodiscard]] const QHostAddress &current() const { return m_current; }
    [[nodiscard]] bool isAtFirst() const { return m_tried <= 1; }
    /// The last untried address gets all the remaining time, and the others only a short while.
    [[nodiscard]] bool hasUntried() const { return !m_untried.isEmpty(); }

    /// Skips a slow address, which is tried again if all others fail. It requires hasUntried().
    void skipSlowAddress();
    /// Moves to the next address. If none is left, it returns the most informative failure.
    std::optional<Ending> fail(const Ending &ending);

private:
    bool next();

    QList<QHostAddress> m_untried;
    QList<QHostAddress> m_slow;
    QHostAddress m_current;
    int m_tried = 0;
    std::optional<Ending> m_failure;
};

/// Removes the private ones from a hop's addresses, unless it is mapped. Returns the ending if none is left.
std::optional<Ending> removePrivate(QList<QHostAddress> &addresses, const Hop &hop, bool isRedirect);

/// Tries http after https, for a URL that was typed with neither a scheme nor a port.
class HttpFallback {
public:
    /// Returns the http URL to try, or nothing if this failure of https must be reported.
    std::optional<WebUrl> urlAfter(const Ending &failure, const Hop &hop);
    /// If http was tried, returns the more informative of the two endings. Otherwise it returns `last`.
    Ending combine(Ending last, FetchResult &result, const FetchOptions &options) const;

private:
    std::optional<Ending> m_httpsFailure;
    QString m_httpsUrl;
};

/// Checks whether this computer has a route to a hop's address. On a link that is down, a connection may hang
/// rather than fail, which would look like a fault of the server.
class RouteCheck {
public:
    /// `machine` must outlive it.
    explicit RouteCheck(const Machine &machine) : m_machine(machine) {}

    [[nodiscard]] bool isLost(const Hop &hop) const
    {
        return !hop.address.isNull() && !m_machine.hasRoute(hop.address, hop.port);
    }
    /// A cheap isLost() to call before every request. It is false for a second after any response.
    [[nodiscard]] bool seemsLost(const Hop &hop) const { return m_trust.hasExpired() && isLost(hop); }
    void noteAnswer() { m_trust.setRemainingTime(std::chrono::seconds(1)); }

private:
    const Machine &m_machine;
    QDeadlineTimer m_trust;
};

} // namespace batchfetch
