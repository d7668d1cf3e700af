#pragma once

#include <batchfetch/verdict.h>

#include <memory>

namespace batchfetch {

/// What a response says of itself. Each text is one line of at most 1,000 characters.
struct PageFacts {
    QString title;
    QString h1;
    QString description;
    QString canonical;
    QString robots;
    /// Only of a 2xx.
    std::optional<bool> indexable{};

    friend bool operator==(const PageFacts &, const PageFacts &) = default;
};

/// What fetching a row found, and beside it what that is taken to mean. The one never changes the other.
struct RowRecord {
    FetchResult facts;
    Judgement judgement;
    /// In ISO 8601 and UTC. Empty for a row whose turn never came.
    QString fetchedAt{};
    /// If it is failing, and has taken the place of failing results: the `fetchedAt` of the first.
    QString firstFailedAt{};
    /// The code of why it does not pass: that of `facts`, unless a check has decided.
    QString cause{};
    /// Null unless the response was read for them.
    std::shared_ptr<const PageFacts> page{};
};

/// What a row is compared with: its last result that was a finding.
struct PreviousResult {
    Verdict verdict = Verdict::Ok;
    /// 0 if there was none. Nothing here and in `finalUrl` means that an export did not say.
    std::optional<int> status{};
    std::optional<QString> finalUrl{};
    /// It outlasts unsure results.
    QString failingSince{};
    /// What the user knows of the row: its last verdict that was not unsure, or the unsure one that was
    /// reported as `broke`. Nothing in a run of format 1, whose changes go by `verdict` alone.
    std::optional<Verdict> knownVerdict{};

    friend bool operator==(const PreviousResult &, const PreviousResult &) = default;
};

/// What would be sent for a row.
struct PlannedRequest {
    /// Empty if the row is no URL, or is skipped.
    QString url;
    /// The repairs that it needs, or why it cannot be sent.
    QString message;
    bool isSkipped = false;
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
    /// The file or the sitemap that it is from, and its line there or 0.
    QString source{};
    int line = 0;
    /// Only in a dry run.
    std::optional<PlannedRequest> plan{};
    /// Once the row is done.
    std::optional<RowRecord> record{};
    std::optional<PreviousResult> previous{};
};

} // namespace batchfetch
