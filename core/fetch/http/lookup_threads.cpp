#include "fetch/http/lookup_threads.h"

#include "system/threads.h"

#include <mutex>

namespace batchfetch {

struct LookupThreads::ReturnAddress {
    std::mutex mutex;
    LookupThreads *receiver = nullptr;
};

LookupThreads::LookupThreads(std::shared_ptr<const Machine> machine, QObject *parent)
    : QObject(parent), m_machine(std::move(machine)), m_returnAddress(std::make_shared<ReturnAddress>())
{
    m_returnAddress->receiver = this;
}

LookupThreads::~LookupThreads()
{
    const std::lock_guard lock(m_returnAddress->mutex);
    m_returnAddress->receiver = nullptr;
}

void LookupThreads::start(Request request)
{
    // The newest request goes first, because the row of an older one may have given up.
    m_waiting.push_front(std::move(request));
    startWaiting();
    if (!m_waiting.empty())
        Q_EMIT crowded();
}

void LookupThreads::setLimit(int limit)
{
    m_limit = std::max(1, limit);
    startWaiting();
}

bool LookupThreads::hasSpareThread() const
{
    return m_waiting.empty() && running() < m_limit - m_limit / laneReserveDivisor;
}

void LookupThreads::startWaiting()
{
    while (!m_waiting.empty() && running() < m_limit) {
        if (!m_waiting.front().owner) {
            m_waiting.pop_front();
            continue;
        }
        const quint64 id = ++m_lastId;
        if (!startThread(id, m_waiting.front().name)) {
            // The request is tried again when a running lookup ends.
            if (running() > 0)
                return;
            QMetaObject::invokeMethod(
                this, [this, id] { finish(id, {Lookup::Status::NoResources}); }, Qt::QueuedConnection);
        }
        const Request &request = m_running.emplace(id, std::move(m_waiting.front())).first->second;
        m_waiting.pop_front();
        if (request.started)
            request.started();
    }
}

bool LookupThreads::startThread(quint64 id, const QString &name)
{
    return startDetached([id, name, machine = m_machine, back = m_returnAddress] {
        const Lookup lookup = machine->lookUp(name);
        const std::lock_guard lock(back->mutex);
        if (LookupThreads *receiver = back->receiver) {
            QMetaObject::invokeMethod(
                receiver, [=] { receiver->finish(id, lookup); }, Qt::QueuedConnection);
        }
    });
}

void LookupThreads::finish(quint64 id, const Lookup &lookup)
{
    const Request request = std::move(m_running.extract(id).mapped());
    startWaiting();
    if (request.owner)
        request.done(lookup);
    Q_EMIT threadFreed();
}

} // namespace batchfetch
