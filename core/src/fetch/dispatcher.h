#pragma once

#include "fetch/batch_run.h"
#include "fetch/lane.h"

#include <QObject>

#include <memory>
#include <vector>

namespace batchfetch {

/// Hands a pool's lanes to its batches. Lives in the pool's thread.
class Dispatcher : public QObject {
public:
    explicit Dispatcher(int capacity) : m_capacity(capacity), m_spare(capacity) {}

    void add(BatchOrder order);
    void cancel(const Mailbox *batch);

private:
    /// What a lane last did, and so is probably still connected to.
    struct Errand {
        quint64 batch = 0;
        int host = HostIndex::none;

        friend bool operator==(const Errand &, const Errand &) = default;
    };
    struct Customer {
        quint64 id;
        BatchRun *run; // a child
        quint64 lastServed;
    };

    void dispatch();
    Customer *neediest();
    Lane &claimLane(Errand errand);

    int m_capacity;
    SpareSockets m_spare;
    std::vector<std::unique_ptr<Lane>> m_lanes;
    std::vector<Lane *> m_idle; // the most recently freed last
    QHash<const Lane *, Errand> m_lastErrand;
    std::vector<Customer> m_customers;
    quint64 m_ticks = 0;
};

} // namespace batchfetch
