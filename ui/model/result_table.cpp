#include "model/result_table.h"

#include "job/rows.h"
#include "support/text.h"
#include "url/password.h"

#include <algorithm>

namespace batchfetch::ui {
namespace {

QString phaseLabel(Phase phase)
{
    if (phase == Phase::Preview)
        return Text::tr("Not sent");
    return phase == Phase::Running ? Text::tr("Running") : Text::tr("Waiting");
}

} // namespace

ResultTable::ResultTable(std::shared_ptr<const UrlList> source, Phase phase)
    : columns(resultColumns()), list(std::move(source)), rows(list->rows.size(), RowState{phase, {}, {}})
{
    // No input column can have this name, since names are trimmed.
    columns.append(
        {QStringLiteral(" timeline"), Text::tr("Timeline"), 0, columns.at(columnNamed(u"start_ms")).value});
    columns += inputColumns(list->columnNames, resultColumns());
}

int ResultTable::columnNamed(QStringView name)
{
    const QList<Column> &all = resultColumns();
    return static_cast<int>(
        std::find_if(all.begin(), all.end(), [&](const Column &c) { return c.name == name; }) - all.begin());
}

const ReportRow *ResultTable::finished(qsizetype row) const
{
    return rows[row].phase == Phase::Done ? rows[row].result.get() : nullptr;
}

Value ResultTable::value(qsizetype row, int column) const
{
    if (const ReportRow *done = finished(row))
        return columns[column].value(*done);
    if (column > timelineColumn())
        return list->cells.cell(row, column - timelineColumn() - 1).toString();
    const QString &name = columns[column].name;
    if (name == u"index")
        return qint64{row + 1};
    if (name == u"url")
        return displayUrl(list->rows[row].typed);
    if (rows[row].phase == Phase::Preview && (name == u"final_url" || name == u"message"))
        return columns[column].value(dryRunRow(*list, row));
    return {};
}

QString ResultTable::text(qsizetype row, int column) const
{
    const ReportRow *done = finished(row);
    const QString &name = columns[column].name;
    if (column == timelineColumn())
        return {};
    if (rows[row].phase == Phase::Preview && (name == u"verdict" || name == u"message")) {
        const FetchResult planned = dryRunRow(*list, row).result;
        if (planned.finalUrl.isEmpty())
            return name == u"verdict" ? Text::tr("Invalid") : planned.message;
        if (name == u"message")
            return Text::tr("Would request %1").arg(planned.finalUrl) + u' ' + planned.message;
    }
    if (name == u"verdict")
        return done ? verdictLabel(done->verdict) : phaseLabel(rows[row].phase);
    if (name == u"outcome" && done && done->result.outcome == Outcome::BatchTimeout)
        return Text::tr("Timed out (batch)");
    return toText(value(row, column));
}

QString verdictLabel(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Ok: return Text::tr("OK");
    case Verdict::Redirected: return Text::tr("Redirected");
    case Verdict::Unsure: return Text::tr("Unsure");
    case Verdict::Unchecked: return Text::tr("Unchecked");
    case Verdict::Mismatch: return Text::tr("Mismatch");
    case Verdict::Broken: return Text::tr("Broken");
    }
    return {};
}

} // namespace batchfetch::ui
