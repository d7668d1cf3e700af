#pragma once

#include <run/run_rows.h>

#include "store/run_store.h"

#include <QBitArray>
#include <QHash>

namespace batchfetch {

/// Only Run changes it.
struct RunRows::Data : QSharedData {
    std::shared_ptr<const RunList> list;
    quint64 runId = 0;
    RunStore store;
    /// The rows that are waiting or running. Empty until the run is started.
    QBitArray pending;
    QHash<qsizetype, std::chrono::milliseconds> runningSince;
    Tally tally;
    std::chrono::milliseconds elapsed{0};
    std::optional<std::chrono::milliseconds> deadline;
};

} // namespace batchfetch
