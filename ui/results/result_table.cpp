#include "results/result_table.h"

#include "common/widgets.h"

namespace batchfetch::ui {
namespace {

/// The timeline sorts by the start time.
Column timelineColumn(const Column &start)
{
    // None of the user's columns can have this name, because their names are trimmed.
    return {ColumnId::Timeline, QStringLiteral(" timeline"), Text::tr("Timeline"), start.type, 0,
            start.value};
}

QString phaseLabel(Phase phase)
{
    if (phase == Phase::Preview)
        return Text::tr("Not sent");
    return phase == Phase::Running ? Text::tr("Running") : Text::tr("Waiting");
}

} // namespace

ResultTable::ResultTable(const RunRows &runRows) : rows(runRows), columns(knownColumns(ReportKind::Results))
{
    // Response headers are shown in the details pane instead.
    columns.removeIf([&](const Column &known) {
        return known.shown == Column::Shown::WhenNested ||
               (known.shown == Column::Shown::WhenCompared && !rows.isCompared());
    });
    // In a preview, this column shows the URL that would be requested.
    Column &finalUrl = columns[positionOf(ColumnId::FinalUrl)];
    finalUrl.value = [fetched = finalUrl.value](const Row &row) {
        return row.plan ? row.plan->url : fetched(row);
    };

    const QList<Column> own = inputColumns(rows.info().layout.columnNames, defaultColumns(columns, false));
    for (Column &ours : columns)
        ours = yieldingName(ours, own);
    columns += timelineColumn(column(ColumnId::Start));
    columns += own;
}

int ResultTable::positionOf(ColumnId id) const
{
    return static_cast<int>(batchfetch::positionOf(columns, id));
}

QString ResultTable::text(const Row &row, const Column &column) const
{
    const bool invalid = row.plan && row.plan->url.isEmpty();
    if (column.id == ColumnId::Timeline)
        return {};
    if (column.id == ColumnId::Verdict && row.record)
        return verdictLabel(row.record->judgement.verdict);
    if (column.id == ColumnId::Verdict && row.plan && row.plan->isSkipped)
        return verdictLabel(Verdict::Skipped);
    if (column.id == ColumnId::Verdict)
        return invalid ? Text::tr("Invalid") : phaseLabel(rows.phase(row.index));
    if (column.id == ColumnId::Change)
        return changeLabel(changeOf(row));
    if (column.id == ColumnId::Message && row.plan && !invalid)
        return Text::tr("Would request %1").arg(row.plan->url) + u' ' + toText(column.value(row));
    if (column.id == ColumnId::Outcome && row.record && row.record->facts.outcome == Outcome::BatchTimeout)
        return Text::tr("Timed out (batch)");
    return toText(column.value(row));
}

} // namespace batchfetch::ui
