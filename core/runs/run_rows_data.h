#pragma once

#include "runs/run_rows.h"
#include "runs/store/run_store.h"
#include "runs/summary/digest.h"

#include <QBitArray>
#include <QHash>

namespace batchfetch {

class Skips;

struct RunRows::Data : QSharedData {
    static Data &of(RunRows &rows) { return *rows.d; }
    static const Data &of(const RunRows &rows) { return *rows.d; }

    /// From here on every row is done, and counts as one whose turn never came until it has a record.
    void begin(const RunInfo &run, std::shared_ptr<RunFile> file);
    /// In place of noteRecord() for every record.
    void takeDigests(RunDigests stored);
    /// For a record that the store has.
    void noteRecord(const RowRecord &record, const std::optional<PreviousResult> &before,
                    bool isUnreadSitemap);
    void put(RowRecord record);
    void setPending(qsizetype index, bool isPending);
    /// Requires `baseline`.
    [[nodiscard]] std::optional<PreviousResult> previous(qsizetype index) const;

    quint64 runId = 0;
    RunInfo info;
    /// Fetching needs these two in memory. Until then they may be null, and are read from the store row by
    /// row.
    std::shared_ptr<const RunList> list;
    std::shared_ptr<const Baseline> baseline;
    /// Where there is no `list`.
    qsizetype longestUrl = 0;
    /// May be null.
    std::shared_ptr<const Skips> skipsOfPreview;

    /// Null in a preview, and all below is then empty.
    std::shared_ptr<RunStore> store;
    RunDigests digests;
    /// The rows that are waiting or running.
    QBitArray pending;
    bool isFirstBatch = false;
    /// Of the failing rows that are being fetched again.
    QHash<qsizetype, QString> firstFailures;
    QHash<qsizetype, std::chrono::milliseconds> runningSince;
    Tally tally;
    std::optional<std::chrono::milliseconds> deadline;
};

} // namespace batchfetch
