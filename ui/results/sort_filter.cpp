#include "results/sort_filter.h"

#include <algorithm>
#include <cmath>

namespace batchfetch::ui {
namespace {

/// Numbers sort before text. An empty cell has no key.
using SortKey = std::optional<std::variant<double, QString>>;

QList<Column> searchedColumns(const ResultTable &table, const RowFilter &filter)
{
    QList<Column> columns = filter.columns.isEmpty() ? table.columns : QList<Column>();
    for (const int position : filter.columns)
        columns.append(table.columns[position]);
    // A search for 404 should find that status, and not row 404 or a duration of 404 ms.
    columns.removeIf([](const Column &column) {
        return column.id == ColumnId::Index || column.id == ColumnId::Start ||
               column.id == ColumnId::Duration;
    });
    return columns;
}

/// A cell from a spreadsheet may have a line break or a no-break space where the table shows a space.
bool showsText(const QString &cell, const QString &text)
{
    return (text.contains(u' ') ? cell.simplified() : cell).contains(text, Qt::CaseInsensitive);
}

SortKey sortKey(const Row &row, const Column &column)
{
    if (column.id == ColumnId::Verdict && row.record)
        return static_cast<double>(
            std::find(verdictsBySeverity.begin(), verdictsBySeverity.end(), row.record->judgement.verdict) -
            verdictsBySeverity.begin());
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

QList<int> sortAndFilter(const ResultTable &table, const SortFilter &sortFilter, const std::stop_token &stop)
{
    const RowFilter &filter = sortFilter.filter;
    // A row that is being fetched again stays visible until it has its new verdict.
    const QList<qsizetype> candidates =
        !filter.asksForResults()
            ? table.rows.allIndexes()
            : table.rows.indexesOfDigests([&](const RowDigest &row) {
                  return filter.group.has(row) && (filter.choice.isEmpty() || filter.choice.has(row));
              });
    const bool sorts = sortFilter.sortColumn >= 0 && sortFilter.sortColumn < table.columns.size();
    if (!sorts && filter.text.isEmpty())
        return {candidates.cbegin(), candidates.cend()};

    const QList<Column> searched = searchedColumns(table, filter);
    const QString text = filter.text.simplified();
    QList<int> rows;
    std::vector<SortKey> keys(sorts ? table.rows.count() : 0);
    const auto unread = table.rows.forEach(candidates, [&](const Row &row) {
        const auto hasText = [&](const Column &column) { return showsText(table.text(row, column), text); };
        if (!text.isEmpty() && std::none_of(searched.begin(), searched.end(), hasText))
            return !stop.stop_requested();
        rows.append(static_cast<int>(row.index));
        if (sorts)
            keys[row.index] = sortKey(row, table.columns[sortFilter.sortColumn]);
        return !stop.stop_requested();
    });
    // Rows that cannot be read stay visible, because each of them shows the error.
    if (unread)
        return {candidates.cbegin(), candidates.cend()};
    if (!sorts || stop.stop_requested())
        return rows;
    std::stable_sort(rows.begin(), rows.end(), [&](int a, int b) {
        if (!keys[a] || !keys[b])
            return keys[a].has_value() && !keys[b];
        return sortFilter.order == Qt::AscendingOrder ? *keys[a] < *keys[b] : *keys[b] < *keys[a];
    });
    return rows;
}

} // namespace batchfetch::ui
