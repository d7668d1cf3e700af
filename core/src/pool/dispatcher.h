#pragma once

#include "http/disk_queue.h"
#include "http/lane.h"
#include "pool/scheduled_batch.h"

#include <QObject>

#include <memory>
#include <vector>

namespace batchfetch {

/// Hands a pool's lanes to its batches. Lives in the pool's thread.
class Dispatcher : public QObject {
public:
    explicit Dispatcher(int capacity) : m_capacity(capacity), m_spare(capacity), m_disk(new DiskQueue(this))
    {
    }

    void add(SubmittedBatch submitted);
    void cancel(const Mailbox *mailbox);
    /// Starts whatever can start.
    void dispatch();

private:
    struct HostOfBatch {
        quint64 batch = 0;
        int host = HostIndex::none;

        friend bool operator==(const HostOfBatch &, const HostOfBatch &) = default;
    };
    struct OpenBatch {
        quint64 id;
        ScheduledBatch *batch; // a child
        quint64 lastServed;
    };

    OpenBatch *neediest();
    Lane &claimLane(HostOfBatch destination);

    int m_capacity;
    SpareSockets m_spare;
    DiskQueue *m_disk;
    std::vector<std::unique_ptr<Lane>> m_lanes;
    std::vector<Lane *> m_idle; // the most recently freed last
    /// What each lane is probably still connected to.
    QHash<const Lane *, HostOfBatch> m_lastHost;
    std::vector<OpenBatch> m_batches;
    quint64 m_ticks = 0;
};

} // namespace batchfetch
