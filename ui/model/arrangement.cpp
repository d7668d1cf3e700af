#include "model/arrangement.h"

#include <algorithm>
#include <cmath>

namespace batchfetch::ui {
namespace {

/// Numbers come before text. Nothing is an empty cell.
using SortKey = std::optional<std::variant<double, QString>>;

bool matches(const ResultTable &table, int row, const RowFilter &filter)
{
    // A row that is being fetched again stays in view until it has its new verdict.
    const auto &last = table.rows[row].result;
    if (!filter.verdicts.isEmpty() && (!last || !filter.verdicts.contains(last->verdict)))
        return false;
    if (filter.text.isEmpty())
        return true;
    // A search for 404 is for the status, not for the 404th row or a time of 404 ms.
    static const int statusColumn = ResultTable::columnNamed(u"status");
    for (int column = 0; column < table.columns.size(); ++column) {
        const bool searched =
            column == statusColumn || std::holds_alternative<QString>(table.value(row, column));
        if (searched && table.text(row, column).contains(filter.text, Qt::CaseInsensitive))
            return true;
    }
    return false;
}

SortKey sortKey(const ResultTable &table, int row, int column)
{
    if (const ReportRow *done = table.finished(row); done && table.columns[column].name == u"verdict")
        return -static_cast<double>(done->verdict);
    const Value value = table.value(row, column);
    if (const auto *number = std::get_if<qint64>(&value))
        return static_cast<double>(*number);
    const QString text = toText(value);
    if (text.isEmpty())
        return std::nullopt;
    bool isNumber = false;
    const double number = column > ResultTable::timelineColumn() ? text.toDouble(&isNumber) : 0;
    if (isNumber && std::isfinite(number))
        return number;
    return text.toCaseFolded();
}

} // namespace

QList<int> arrange(const ResultTable &table, const Arrangement &arrangement)
{
    QList<int> rows;
    for (int row = 0; row < table.rows.size(); ++row) {
        if (matches(table, row, arrangement.filter))
            rows.append(row);
    }
    if (arrangement.sortColumn < 0 || arrangement.sortColumn >= table.columns.size())
        return rows;

    std::vector<SortKey> keys(table.rows.size());
    for (const int row : std::as_const(rows))
        keys[row] = sortKey(table, row, arrangement.sortColumn);
    std::stable_sort(rows.begin(), rows.end(), [&](int a, int b) {
        if (!keys[a] || !keys[b])
            return keys[a].has_value() && !keys[b];
        return arrangement.order == Qt::AscendingOrder ? *keys[a] < *keys[b] : *keys[b] < *keys[a];
    });
    return rows;
}

} // namespace batchfetch::ui
