#pragma once

#include "runs/run_rows.h"
#include "runs/summary/remarks.h"

#include <QSet>

#include <map>

namespace batchfetch {

/// Selects the rows of one group of the summary. The default value selects every row.
struct RowGroup {
    CauseId cause{};
    /// A number from RowDigest::host, or -1.
    qint32 host = -1;

    /// Returns the indexes in ascending order.
    [[nodiscard]] QList<qsizetype> rowsIn(const RunRows &rows) const;

    friend bool operator==(const RowGroup &, const RowGroup &) = default;
};

/// One line of the summary: rows that have the same cause or the same host.
struct SummaryGroup {
    RowGroup group;
    /// The most common verdict for a cause, and the worst for a host.
    Verdict verdict = Verdict::Broken;
    qsizetype rows = 0;
    /// For example, "312 pages are missing".
    QString headline;
    QString advice;
    /// For a remark, which no column shows, this is a text such as "Rows 2, 5 and 9."
    QString whichRows{};
    /// See CauseInfo::tip.
    QString tip{};
    /// Whether a browser could settle any of the rows.
    bool suitsBrowser = false;

    friend bool operator==(const SummaryGroup &, const SummaryGroup &) = default;
};

/// The problems of a run, in groups. The first two lists have the worst first.
struct Summary {
    /// It reads only digests, so it is quick enough to follow a running batch. It lists at most 50 hosts.
    static Summary of(const RunRows &rows);

    QList<SummaryGroup> byCause;
    QList<SummaryGroup> byHost;
    qsizetype hostsLeftOut = 0;
    QList<SummaryGroup> remarks{};
    /// The rows that have been replaced, kept or accepted. They are in neither `byCause` nor `byHost`.
    QList<SummaryGroup> decided{};
};

/// The one place where problems are grouped, for the window and for every export.
class SummaryBuilder {
public:
    void add(qsizetype index, const RowDigest &row);
    /// `hostNames` are those that the digests' host numbers refer to.
    [[nodiscard]] Summary build(const QStringList &hostNames, qsizetype maxHosts) const;

private:
    struct CauseCount : Tally {
        QSet<qint32> hosts;
    };
    struct HostCount : Tally {
        /// The keys are from CauseId::index().
        std::map<std::size_t, qsizetype> rowsOfCause;
    };

    [[nodiscard]] QList<SummaryGroup> groupsByCause() const;
    [[nodiscard]] QList<SummaryGroup> remarks() const;
    void describeHost(SummaryGroup &group, const QString &name) const;

    std::array<CauseCount, CauseId::count> m_causes;
    std::vector<HostCount> m_hosts;
    Remarks m_remarks;
};

/// Selects the rows that have one of the given verdicts or changes.
struct RowChoice {
    enum class Among { Verdicts, VerdictsAndChanges };
    static QStringList knownNames(Among among);
    /// Parses comma-separated names. A Problem is the end of a sentence that names the flag.
    static Fallible<RowChoice> parse(const QString &names, Among among);

    /// Returns false for a row that is not done.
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
