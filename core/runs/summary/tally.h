#pragma once

#include "fetch/report/change.h"
#include "runs/settings/settings.h"

#include <array>

namespace batchfetch {

/// The cause of a row that is unchecked through a fault of the list's, which no other try would mend.
inline constexpr QStringView badExpectation = u"bad-expectation";

/// A place in the table of what can be wrong with a row. See findings.h.
using Topic = quint8;
inline constexpr Topic noTopic = 0;

/// As much of a record as counting, grouping and the filters need. Small enough to keep for every row.
struct RowDigest {
    /// Leaves `host` to the caller.
    static RowDigest of(const RowRecord &record, const std::optional<PreviousResult> &previous);

    Verdict verdict = Verdict::Unchecked;
    Change change = Change::None;
    /// Of a row whose turn never came, it is left to topicOf().
    Topic topic = noTopic;
    bool rateLimited : 1 = false;
    bool retried : 1 = false;
    bool saveFailed : 1 = false;
    bool hasBadExpectation : 1 = false;
    bool hasMoved : 1 = false;
    bool wasAnswered : 1 = false;
    /// Only if the row needs attention: its last host, among RunRows::hostsWithFaults(). Else -1.
    qint32 host = -1;

    friend bool operator==(const RowDigest &, const RowDigest &) = default;
};

/// Counts a run's rows, and says what they add up to.
class Tally {
public:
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
    [[nodiscard]] QStringList hints(const FetchOptions &options, const ListShape &list,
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

} // namespace batchfetch
