#include "fetch/http/transfer_timeout.h"

namespace batchfetch {

void TransferTimeout::follow(const QNetworkReply &reply)
{
    m_sinceRequest.start();
    // Qt has no call to pause the timeout, but its timer is a child of the reply.
    m_timer = reply.findChild<QTimer *>(QString(), Qt::FindDirectChildrenOnly);
    if (m_timer)
        m_timer->setTimerType(Qt::PreciseTimer);
}

void TransferTimeout::hold()
{
    // Stopping it would not do, since Qt starts it again when data arrives.
    if (m_timer)
        m_timer->blockSignals(true);
}

void TransferTimeout::release()
{
    if (m_timer && m_timer->blockSignals(false))
        m_timer->start();
}

bool TransferTimeout::hasEnded(const QNetworkReply &reply) const
{
    // Qt 6.4 reports a cancel. Later versions report a timeout, as they do when their own limit for
    // connecting is up.
    return reply.error() == QNetworkReply::OperationCanceledError ||
           (reply.error() == QNetworkReply::TimeoutError &&
            m_sinceRequest.elapsed() >= reply.request().transferTimeout());
}

} // namespace batchfetch
