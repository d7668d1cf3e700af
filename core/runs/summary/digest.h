#pragma once

#include "runs/row.h"

#include <QBitArray>
#include <QHash>

namespace batchfetch {

/// Numbers the hosts that have problems, so that a RowDigest can refer to one in four bytes.
class HostNumbers {
public:
    explicit HostNumbers(const QStringList &names = {});

    /// Adds the host if it is new.
    qint32 numberOf(const QString &host);
    [[nodiscard]] const QStringList &names() const { return m_names; }

private:
    QStringList m_names;
    QHash<QString, qint32> m_numbers;
};

/// The part of a record that counting, grouping and filtering need. It is small enough to keep in memory for
/// every row. The default value describes a row that was never started.
struct RowDigest {
    static RowDigest of(const RowRecord &record, const std::optional<PreviousResult> &previous,
                        SitemapFacts sitemap, HostNumbers &hosts);

    /// Whether the user has yet to decide what to do about the row.
    [[nodiscard]] bool isOpen() const
    {
        return group == "doubtful-move" || group == "merged-move" ||
               (needsAttention(verdict) && group != "replaced");
    }

    Verdict verdict = Verdict::Unchecked;
    Change change = Change::None;
    /// The summary's group for the row. There is none if it is skipped, or ok without being accepted.
    CauseId group = stopped;
    bool rateLimited : 1 = false;
    bool retried : 1 = false;
    bool saveFailed : 1 = false;
    bool hasBadExpectation : 1 = false;
    bool hasMoved : 1 = false;
    bool wasAnswered : 1 = false;
    bool isUntitled : 1 = false;
    bool isRepeat : 1 = false;
    bool hasDecision : 1 = false;
    /// The number of the row's last host if the row was checked and did not pass, and otherwise -1.
    qint32 host = -1;
    /// For an indexable page with a title, this is a hash of its origin and title, with one of its URL in the
    /// lowest `urlBits`. Otherwise it is 0.
    quint64 titleKey = 0;
    /// See moveKeyOf().
    quint64 moveKey = 0;

    static constexpr unsigned urlBits = 16;
    static constexpr CauseId stopped = "stopped";

    friend bool operator==(const RowDigest &, const RowDigest &) = default;
};

/// The digests of all rows of a run.
struct RunDigests {
    QList<RowDigest> rows;
    /// Which rows have a record in the store.
    QBitArray recorded;
    HostNumbers hosts{};
};

} // namespace batchfetch
