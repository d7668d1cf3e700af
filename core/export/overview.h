#pragma once

#include "export/writer.h"
#include "runs/summary/merged_moves.h"
#include "runs/summary/summary.h"

namespace batchfetch {

/// Returns the name of the file that a row came from, or an empty string. The folder is left out, because it
/// means nothing to the reader of a report.
QString fileNameOf(const Row &row);
/// Names a list after its file or its site. Call it before an unsaved run has discarded any rows.
QString nameOfList(const RunRows &rows);

/// What the HTML report and the workbook's Summary say about a run as a whole. It counts only the rows that
/// are written.
class Overview {
public:
    explicit Overview(const ReportLayout &layout) : m_listName(layout.listName), m_listRows(layout.rows) {}

    /// The row must be done.
    RowDigest add(const Row &row);
    void setRun(const RunInfo &run) { m_run = run; }

    [[nodiscard]] const RunInfo &run() const { return m_run; }
    [[nodiscard]] const Tally &tally() const { return m_tally; }
    [[nodiscard]] Summary summary() const;
    /// Returns a digest from add() in its final group. All rows must have been added.
    [[nodiscard]] RowDigest regrouped(const RowDigest &digest) const { return m_merged.regrouped(digest); }
    [[nodiscard]] QString listName() const { return printable(m_listName); }
    /// Returns, for example, "Link check: links.csv".
    [[nodiscard]] QString title() const;
    /// Returns, for example, "29 December 2026, 08:31 CET".
    [[nodiscard]] QString date() const;
    /// Returns a sentence that names the earlier check. The run must have been compared.
    [[nodiscard]] QString comparedWith() const;
    /// Returns a sentence if only some rows of the run were written.
    [[nodiscard]] QString selection() const;
    /// Returns a sentence for each check that the run made. None of them tells how a site was accessed.
    [[nodiscard]] QStringList checks() const;

private:
    QString m_listName;
    qsizetype m_listRows;
    RunInfo m_run;
    Tally m_tally;
    HostNumbers m_hosts;
    SummaryBuilder m_summary;
    /// The rows whose group is known only at the end.
    QList<std::pair<qsizetype, RowDigest>> m_moved;
    MergedMoves m_merged;
};

} // namespace batchfetch
