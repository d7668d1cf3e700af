#include "export/export.h"

namespace batchfetch {

ReportOutline ReportOutline::of(const RunRows &rows, ReportKind kind)
{
    return {knownColumns(kind), rows.info().layout.columnNames, rows.count(), rows.longestUrl()};
}

ReportOutline ReportOutline::of(const QList<RunSummary> &runs)
{
    ReportOutline outline{.columns = {}, .rows = runs.size()};
    const auto add = [&](const QString &name, Column::Type type, int width, auto value) {
        const QString heading = name.first(1).toUpper() + name.sliced(1);
        outline.columns.append({ColumnId::Other, name, heading, type, width,
                                [runs, value](const Row &row) { return Value(value(runs[row.index])); }});
    };
    using Type = Column::Type;
    add(QStringLiteral("run"), Type::Number, 4, [](const RunSummary &run) { return qint64{run.number}; });
    add(QStringLiteral("started"), Type::Text, 20, [](const RunSummary &run) { return run.started; });
    add(QStringLiteral("rows"), Type::Number, 7,
        [](const RunSummary &run) { return qint64{run.tally.total()}; });
    for (const Verdict verdict : allVerdicts) {
        add(verdictName(verdict), Type::Number, 7,
            [verdict](const RunSummary &run) { return qint64{run.tally.count(verdict)}; });
    }
    return outline;
}

} // namespace batchfetch
