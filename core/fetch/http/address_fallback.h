#pragma once

#include "fetch/http/failure.h"

namespace batchfetch {

/// Tries a name's addresses in turn until one connects.
class AddressFallback {
public:
    AddressFallback() = default;
    explicit AddressFallback(QList<QHostAddress> addresses) : m_untried(std::move(addresses)) { next(); }

    /// Null if there were none.
    [[nodiscard]] const QHostAddress &current() const { return m_current; }
    [[nodiscard]] bool isAtFirst() const { return m_tried <= 1; }
    /// Whether a slow address should give way. Else it has all the time that is left.
    [[nodiscard]] bool hasUntried() const { return !m_untried.isEmpty(); }

    /// Requires hasUntried(). If all the others fail, the slow one is tried again.
    void giveWay();
    /// Moves on, or returns the most telling failure if no address is left.
    std::optional<Ending> fail(const Ending &ending);

private:
    bool next();

    QList<QHostAddress> m_untried;
    QList<QHostAddress> m_slow;
    QHostAddress m_current;
    int m_tried = 0;
    std::optional<Ending> m_failure;
};

} // namespace batchfetch
