#include "results/result_table.h"

#include "common/look.h"

#include <algorithm>

namespace batchfetch::ui {
namespace {

Column timelineColumn()
{
    const auto start = [](const Row &row) {
        const bool started = row.record && row.record->facts.attempts > 0;
        return started ? Value(qint64{row.record->facts.startedAt.count()}) : Value();
    };
    // No column of the user's can have this name, since names are trimmed.
    return {ColumnId::Timeline,
            QStringLiteral(" timeline"),
            Text::tr("Timeline"),
            Column::Type::Number,
            0,
            start};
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
    // The details show the headers.
    columns.removeIf([](const Column &known) { return known.shown == Column::Shown::WhenNested; });
    // A preview shows where each row would go.
    Column &finalUrl = columns[positionOf(ColumnId::FinalUrl)];
    finalUrl.value = [fetched = finalUrl.value](const Row &row) {
        return row.plan ? row.plan->url : fetched(row);
    };

    const QList<Column> own = inputColumns(rows.list().columnNames, defaultColumns(columns, false));
    for (Column &ours : columns)
        ours = yieldingName(ours, own);
    columns += timelineColumn();
    columns += own;
}

int ResultTable::positionOf(ColumnId id) const
{
    const auto found =
        std::find_if(columns.begin(), columns.end(), [&](const Column &c) { return c.id == id; });
    Q_ASSERT(found != columns.end());
    return static_cast<int>(found - columns.begin());
}

QString ResultTable::text(const Row &row, const Column &column) const
{
    const bool invalid = row.plan && row.plan->url.isEmpty();
    if (column.id == ColumnId::Timeline)
        return {};
    if (column.id == ColumnId::Verdict && row.record)
        return verdictLabel(row.record->judgement.verdict);
    if (column.id == ColumnId::Verdict)
        return invalid ? Text::tr("Invalid") : phaseLabel(rows.phase(row.index));
    if (column.id == ColumnId::Message && row.plan && !invalid)
        return Text::tr("Would request %1").arg(row.plan->url) + u' ' + toText(column.value(row));
    if (column.id == ColumnId::Outcome && row.record && row.record->facts.outcome == Outcome::BatchTimeout)
        return Text::tr("Timed out (batch)");
    return toText(column.value(row));
}

} // namespace batchfetch::ui
