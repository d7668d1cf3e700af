#pragma once

#include <batchfetch/verdict.h>

namespace batchfetch {

/// What fetching a row found, and beside it what that is taken to mean. The one never changes the other.
struct RowRecord {
    FetchResult facts;
    Judgement judgement;
};

/// What would be sent for a row.
struct PlannedRequest {
    /// Empty if the row is no URL.
    QString url;
    /// The repairs that it needs, or why it cannot be sent.
    QString message;
};

/// All that columns are made of. A plain value.
struct Row {
    /// Position in the list, from 0.
    qsizetype index = 0;
    /// As typed, trimmed, with *** for a password.
    QString url;
    /// What the reader of the list has to say about it.
    QString note{};
    /// The user's other cells.
    QStringList cells{};
    /// Only in a dry run.
    std::optional<PlannedRequest> plan{};
    /// Once the row is done.
    std::optional<RowRecord> record{};
};

} // namespace batchfetch
