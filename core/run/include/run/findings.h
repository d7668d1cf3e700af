#pragma once

#include <run/run_rows.h>

namespace batchfetch {

/// The rows with one topic, or those of one host that need attention. The default is every row.
struct RowGroup {
    Topic topic = noTopic;
    /// Among RunRows::troubledHosts(), or -1.
    qint32 host = -1;

    [[nodiscard]] bool has(const RowDigest &row) const;

    friend bool operator==(const RowGroup &, const RowGroup &) = default;
};

/// Rows that one step may mend, in plain words.
struct Finding {
    RowGroup group;
    /// That of most of its rows, or a host's worst.
    Verdict verdict = Verdict::Broken;
    qsizetype rows = 0;
    /// "312 pages are missing"
    QString headline;
    /// What to do next.
    QString advice;

    friend bool operator==(const Finding &, const Finding &) = default;
};

/// What a run leaves to be done. Both lists have the worst first.
struct Findings {
    static constexpr qsizetype mostHosts = 50;

    /// It reads no record, so it is quick enough to follow a running batch.
    static Findings of(const RunRows &rows);

    /// What did not pass, and after it the redirects.
    QList<Finding> byCause;
    QList<Finding> byHost;
    /// Those beyond `mostHosts`.
    qsizetype hostsLeftOut = 0;
};

} // namespace batchfetch
