#include "results/arrangement.h"

#include <algorithm>
#include <cmath>

namespace batchfetch::ui {
namespace {

/// Numbers come before text. Nothing is an empty cell.
using SortKey = std::optional<std::variant<double, QString>>;

bool hasText(const ResultTable &table, const Row &row, const QString &text)
{
    return std::any_of(table.columns.begin(), table.columns.end(), [&](const Column &column) {
        // A search for 404 is for the status, not for the 404th row or a time of 404 ms.
        const bool searched =
            column.id == ColumnId::Status || std::holds_alternative<QString>(column.value(row));
        return searched && table.text(row, column).contains(text, Qt::CaseInsensitive);
    });
}

SortKey sortKey(const Row &row, const Column &column)
{
    if (column.id == ColumnId::Verdict && row.record)
        return -static_cast<double>(row.record->judgement.verdict);
    if (const Change change = column.id == ColumnId::Change ? changeOf(row) : Change::None;
        change != Change::None)
        return static_cast<double>(change);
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
    const RowFilter &filter = arrangement.filter;
    // A row that is being fetched again stays in view until it has its new verdict.
    const QList<qsizetype> candidates =
        filter.verdicts.isEmpty()
            ? table.rows.allIndexes()
            : table.rows.indexesWhere([&](Verdict verdict) { return filter.verdicts.contains(verdict); });
    const bool sorts = arrangement.sortColumn >= 0 && arrangement.sortColumn < table.columns.size();
    if (!sorts && filter.text.isEmpty())
        return {candidates.cbegin(), candidates.cend()};

    QList<int> rows;
    std::vector<SortKey> keys(sorts ? table.rows.count() : 0);
    const auto unread = table.rows.forEach(candidates, [&](const Row &row) {
        if (!filter.text.isEmpty() && !hasText(table, row, filter.text))
            return true;
        rows.append(static_cast<int>(row.index));
        if (sorts)
            keys[row.index] = sortKey(row, table.columns[arrangement.sortColumn]);
        return true;
    });
    // Rows that cannot be read stay in view, where each says why.
    if (unread)
        return {candidates.cbegin(), candidates.cend()};
    if (!sorts)
        return rows;
    std::stable_sort(rows.begin(), rows.end(), [&](int a, int b) {
        if (!keys[a] || !keys[b])
            return keys[a].has_value() && !keys[b];
        return arrangement.order == Qt::AscendingOrder ? *keys[a] < *keys[b] : *keys[b] < *keys[a];
    });
    return rows;
}

} // namespace batchfetch::ui
