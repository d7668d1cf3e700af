#pragma once

#include "runs/summary/tally.h"

namespace batchfetch {

/// The rows that have one of some verdicts or changes.
struct RowChoice {
    enum class Among { Verdicts, VerdictsAndChanges };
    /// From names with commas between them. A Problem is the end of a sentence that names the flag.
    static Fallible<RowChoice> parse(const QString &names, Among among);

    /// False for a row that is not done.
    [[nodiscard]] bool has(const Row &row) const;
    [[nodiscard]] bool has(const RowDigest &row) const
    {
        return verdicts.contains(row.verdict) || changes.contains(row.change);
    }
    [[nodiscard]] bool isEmpty() const { return verdicts.isEmpty() && changes.isEmpty(); }
    [[nodiscard]] bool hasAnyOf(const Tally &tally) const;

    QList<Verdict> verdicts{};
    QList<Change> changes{};
};

} // namespace batchfetch
