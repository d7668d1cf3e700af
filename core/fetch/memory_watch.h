#pragma once

#include "fetch/http/transfer.h"
#include "system/machine.h"

#include <QTimer>

#include <map>

namespace batchfetch {

/// Stops an endless response from filling the memory. Qt buffers the headers, and the entire body of a 401 or
/// 407, with no signal and no limit, so the growth of the process is the only symptom.
class MemoryWatch : public QObject {
public:
    /// Both arguments must outlive it. `transfers` is keyed by row.
    MemoryWatch(const Machine &machine, const std::map<int, Transfer *> &transfers);

    /// Call it when a transfer starts. It stops by itself while there are none.
    void start();

private:
    struct Suspect {
        QPointer<Transfer> transfer;
        /// The least memory that the process has used since the transfer began to wait for its headers.
        qint64 minMemory = 0;
    };

    void check();

    const Machine &m_machine;
    const std::map<int, Transfer *> &m_transfers;
    QTimer m_timer;
    /// The transfer that has waited longest comes first.
    QList<Suspect> m_suspects;
};

} // namespace batchfetch
