#pragma once

#include "fetch/http/hop.h"
#include "system/machine.h"

#include <QDeadlineTimer>

namespace batchfetch {

/// Asks whether this computer has a way to a hop's address, for one batch. Over a link that is down a
/// connection may not fail but hang, which would look like a fault of the server.
class RouteCheck {
public:
    /// `machine` must outlive it.
    explicit RouteCheck(const Machine &machine) : m_machine(machine) {}

    [[nodiscard]] bool isLost(const Hop &hop) const
    {
        return !hop.address.isNull() && !m_machine.hasRoute(hop.address, hop.port);
    }
    /// For before every request: while answers keep coming it asks nothing.
    [[nodiscard]] bool seemsLost(const Hop &hop) const { return m_trust.hasExpired() && isLost(hop); }
    void noteAnswer() { m_trust.setRemainingTime(std::chrono::seconds(1)); }

private:
    const Machine &m_machine;
    QDeadlineTimer m_trust;
};

} // namespace batchfetch
