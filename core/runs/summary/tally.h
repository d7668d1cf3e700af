#pragma once

#include "runs/settings/settings.h"
#include "runs/summary/digest.h"

#include <array>

namespace batchfetch {

/// Counts a run's rows by verdict and by change, and describes the totals.
class Tally {
public:
    static Tally of(const RunDigests &digests);

    void add(RowDigest row, qsizetype times = 1);
    void remove(RowDigest row) { add(row, -1); }

    [[nodiscard]] qsizetype count(Verdict verdict) const
    {
        return m_verdicts[static_cast<std::size_t>(verdict)];
    }
    [[nodiscard]] qsizetype count(Change change) const { return m_changes[static_cast<std::size_t>(change)]; }
    [[nodiscard]] qsizetype total() const;
    /// Counts the rows whose verdict needsAttention().
    [[nodiscard]] qsizetype notPassed() const
    {
        return total() - count(Verdict::Ok) - count(Verdict::Redirected) - count(Verdict::Skipped);
    }
    /// Returns the worst verdict that needs attention, or Ok if there is none.
    [[nodiscard]] Verdict worstVerdict() const;
    /// Counts the unchecked rows that fetching again could check.
    [[nodiscard]] qsizetype leftToFetch() const { return count(Verdict::Unchecked) - m_badExpectations; }
    [[nodiscard]] qsizetype permanentRedirects() const { return m_moved; }
    /// Counts the rows that the user has accepted, replaced or written a note on.
    [[nodiscard]] qsizetype decided() const { return m_decided; }
    /// Counts the rows that got a status from their server.
    [[nodiscard]] qsizetype answered() const { return m_answered; }
    [[nodiscard]] qsizetype unsavedBodies() const { return m_unsaved; }
    [[nodiscard]] QString describeUnsavedBodies() const;

    /// Returns, for example, "40 ok, 5 broken, 4 unsure".
    [[nodiscard]] QString describeVerdicts() const;
    /// Returns, for example, "49 URLs in 2.1 s: 40 ok, 5 broken, 4 unsure."
    [[nodiscard]] QString summary(std::chrono::milliseconds elapsed) const;
    /// Suggests options that would have made a batch faster or avoided rate limits.
    [[nodiscard]] QStringList hints(const FetchOptions &options, const ListCounts &list,
                                    std::chrono::milliseconds elapsed, Naming naming) const;

    friend bool operator==(const Tally &, const Tally &) = default;

private:
    std::array<qsizetype, allVerdicts.size()> m_verdicts{};
    std::array<qsizetype, allChanges.size() + 1> m_changes{};
    qsizetype m_rateLimited = 0;
    qsizetype m_retried = 0;
    qsizetype m_unsaved = 0;
    qsizetype m_badExpectations = 0;
    qsizetype m_moved = 0;
    qsizetype m_decided = 0;
    qsizetype m_answered = 0;
};

} // namespace batchfetch
