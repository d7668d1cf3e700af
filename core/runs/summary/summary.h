#pragma once

#include "runs/run_rows.h"

namespace batchfetch {

/// The rows with one topic, or those of one host that need attention. The default is every row.
struct RowGroup {
    Topic topic = noTopic;
    /// Among RunRows::hostsWithFaults(), or -1.
    qint32 host = -1;

    [[nodiscard]] bool has(const RowDigest &row) const;

    friend bool operator==(const RowGroup &, const RowGroup &) = default;
};

/// Rows that one step may mend, in plain words.
struct SummaryGroup {
    RowGroup group;
    /// That of most of its rows, or a host's worst.
    Verdict verdict = Verdict::Broken;
    qsizetype rows = 0;
    /// "312 pages are missing"
    QString headline;
    /// What to do next.
    QString advice;

    friend bool operator==(const SummaryGroup &, const SummaryGroup &) = default;
};

/// What a run leaves to be done. Both lists have the worst first.
struct Summary {
    static constexpr qsizetype mostHosts = 50;

    /// It reads no record, so it is quick enough to follow a running batch.
    static Summary of(const RunRows &rows);

    /// What did not pass, and after it the redirects.
    QList<SummaryGroup> byCause;
    QList<SummaryGroup> byHost;
    /// Those beyond `mostHosts`.
    qsizetype hostsLeftOut = 0;
};

} // namespace batchfetch
