#include "results/arrangement.h"

#include <algorithm>
#include <cmath>

namespace batchfetch::ui {
namespace {

/// Numbers come before text. Nothing is an empty cell.
using SortKey = std::optional<std::variant<double, QString>>;

bool matches(const ResultTable &table, int index, const RowFilter &filter)
{
    // A row that is being fetched again stays in view until it has its new verdict.
    if (!filter.verdicts.isEmpty()) {
        const auto verdict = table.rows.lastVerdict(index);
        if (!verdict || !filter.verdicts.contains(*verdict))
            return false;
    }
    if (filter.text.isEmpty())
        return true;
    const Row row = table.rows.at(index);
    return std::any_of(table.columns.begin(), table.columns.end(), [&](const Column &column) {
        // A search for 404 is for the status, not for the 404th row or a time of 404 ms.
        const bool searched =
            column.id == ColumnId::Status || std::holds_alternative<QString>(column.value(row));
        return searched && table.text(row, column).contains(filter.text, Qt::CaseInsensitive);
    });
}

SortKey sortKey(const Row &row, const Column &column)
{
    if (column.id == ColumnId::Verdict && row.record)
        return -static_cast<double>(row.record->judgement.verdict);
    const Value value = column.value(row);
    if (const auto *number = std::get_if<qint64>(&value))
        return static_cast<double>(*number);
    const QString text = toText(value);
    if (text.isEmpty())
        return std::nullopt;
    bool isNumber = false;
    const double number = column.id == ColumnId::Input ? text.toDouble(&isNumber) : 0;
    if (isNumber && std::isfinite(number))
        return number;
    return text.toCaseFolded();
}

} // namespace

QList<int> arrange(const ResultTable &table, const Arrangement &arrangement)
{
    QList<int> rows;
    for (int row = 0; row < table.rows.count(); ++row) {
        if (matches(table, row, arrangement.filter))
            rows.append(row);
    }
    if (arrangement.sortColumn < 0 || arrangement.sortColumn >= table.columns.size())
        return rows;

    std::vector<SortKey> keys(table.rows.count());
    for (const int row : std::as_const(rows))
        keys[row] = sortKey(table.rows.at(row), table.columns[arrangement.sortColumn]);
    std::stable_sort(rows.begin(), rows.end(), [&](int a, int b) {
        if (!keys[a] || !keys[b])
            return keys[a].has_value() && !keys[b];
        return arrangement.order == Qt::AscendingOrder ? *keys[a] < *keys[b] : *keys[b] < *keys[a];
    });
    return rows;
}

} // namespace batchfetch::ui
