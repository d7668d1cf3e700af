#pragma once

#include "runs/settings/settings.h"
#include "runs/summary/digest.h"

#include <array>

namespace batchfetch {

/// Counts a run's rows, and says what they add up to.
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
    /// See needsAttention().
    [[nodiscard]] qsizetype notPassed() const
    {
        return total() - count(Verdict::Ok) - count(Verdict::Redirected) - count(Verdict::Skipped);
    }
    /// Of those that need attention, or else Ok.
    [[nodiscard]] Verdict worstVerdict() const;
    /// The unchecked rows that another try could check.
    [[nodiscard]] qsizetype leftToFetch() const { return count(Verdict::Unchecked) - m_badExpectations; }
    [[nodiscard]] qsizetype permanentRedirects() const { return m_moved; }
    /// The rows that got a status from their server.
    [[nodiscard]] qsizetype answered() const { return m_answered; }
    [[nodiscard]] qsizetype unsavedBodies() const { return m_unsaved; }
    [[nodiscard]] QString describeUnsavedBodies() const;

    /// "40 ok, 5 broken, 4 unsure"
    [[nodiscard]] QString describeVerdicts() const;
    /// "49 URLs in 2.1 s: 40 ok, 5 broken, 4 unsure."
    [[nodiscard]] QString summary(std::chrono::milliseconds elapsed) const;
    /// What to change for a better or a quicker result than a batch gave in `elapsed`, if anything.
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
    qsizetype m_answered = 0;
};

/// Returns, for example, "0.4 s", "12 s", "3 min 20 s" or "2 h 5 min".
QString formatElapsed(std::chrono::milliseconds time);

} // namespace batchfetch
