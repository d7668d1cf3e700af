#include "fetch/http/address_fallback.h"

namespace batchfetch {

void AddressFallback::giveWay()
{
    m_slow.append(m_current);
    next();
}

std::optional<Ending> AddressFallback::fail(const Ending &ending)
{
    // That IPv6 has no route says less than that IPv4 refuses.
    if (!m_failure || m_failure->cause == Cause::Offline)
        m_failure = ending;
    return next() ? std::nullopt : m_failure;
}

bool AddressFallback::next()
{
    QList<QHostAddress> &left = m_untried.isEmpty() ? m_slow : m_untried;
    if (left.isEmpty())
        return false;
    m_current = left.takeFirst();
    ++m_tried;
    return true;
}

} // namespace batchfetch
