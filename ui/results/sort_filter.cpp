#include "results/sort_filter.h"

#include "common/background.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace batchfetch::ui {
namespace {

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

/// A row and its cell in the sorted column. It is small, because there may be a million.
struct Entry {
    enum class Kind : quint8 { Number, Text, Empty };

    /// In case-folded UTF-8. It is a view into Chunk::texts.
    std::string_view text{};
    double number = 0;
    int row = 0;
    Kind kind = Kind::Empty;
};

/// The rows that one thread reads, and those of them that pass the filter.
struct Chunk {
    void add(const Row &row, const Column &column);

    QList<qsizetype> candidates;
    std::vector<Entry> entries{};
    /// Blocks that never grow past their capacity, and so never move.
    QByteArrayList texts{};
    bool isUnread = false;
};

/// Returns the number that a cell sorts by, or else its text.
std::variant<double, QString> sortKey(const Row &row, const Column &column)
{
    if (column.id == ColumnId::Verdict && row.record)
        return static_cast<double>(std::ranges::find(verdictsBySeverity, row.record->judgement.verdict) -
                                   verdictsBySeverity.begin());
    if (const Change change = column.id == ColumnId::Change ? changeOf(row) : Change::None;
        change != Change::None)
        return static_cast<double>(change);
    const Value value = column.value(row);
    if (const auto *number = std::get_if<qint64>(&value))
        return static_cast<double>(*number);
    const QString text = toText(value);
    bool isNumber = false;
    const double number =
        column.id == ColumnId::Input || column.id == ColumnId::Extracted ? text.toDouble(&isNumber) : 0;
    if (isNumber && std::isfinite(number))
        return number;
    return text;
}

void Chunk::add(const Row &row, const Column &column)
{
    constexpr qsizetype blockSize = qsizetype{256} * 1024;
    Entry &entry = entries.emplace_back(Entry{.row = static_cast<int>(row.index)});
    const auto key = sortKey(row, column);
    if (const auto *number = std::get_if<double>(&key)) {
        entry.kind = Entry::Kind::Number;
        entry.number = *number;
    } else if (const QByteArray text = std::get<QString>(key).toCaseFolded().toUtf8(); !text.isEmpty()) {
        if (texts.isEmpty() || texts.last().capacity() - texts.last().size() < text.size())
            texts.emplaceBack().reserve(std::max(blockSize, text.size()));
        QByteArray &block = texts.last().append(text.constData(), text.size());
        entry.kind = Entry::Kind::Text;
        entry.text = {block.cend() - text.size(), block.cend()};
    }
}

/// Numbers sort before text, and empty cells come last in either order. Equal cells stay in input order.
auto comesFirstIn(Qt::SortOrder order)
{
    return [order](const Entry &a, const Entry &b) {
        const auto result = std::tie(a.kind, a.number, a.text) <=> std::tie(b.kind, b.number, b.text);
        if (std::is_eq(result))
            return a.row < b.row;
        const bool hasEmpty = a.kind == Entry::Kind::Empty || b.kind == Entry::Kind::Empty;
        return std::is_lt(result) == (order == Qt::AscendingOrder || hasEmpty);
    };
}

std::vector<Chunk> chunksOf(const QList<qsizetype> &candidates)
{
    const qsizetype threads = std::min(QThread::idealThreadCount(), backgroundPool().maxThreadCount());
    const qsizetype size = std::max(RunRows::rowsPerRead, (candidates.size() + threads - 1) / threads);
    std::vector<Chunk> chunks;
    for (qsizetype first = 0; first < candidates.size(); first += size)
        chunks.push_back({candidates.mid(first, size)});
    return chunks;
}

/// Merges the chunks, each of which is sorted.
QList<int> rowsOf(const std::vector<Chunk> &chunks, Qt::SortOrder order)
{
    std::vector<std::span<const Entry>> left;
    for (const Chunk &chunk : chunks) {
        if (!chunk.entries.empty())
            left.emplace_back(chunk.entries);
    }
    QList<int> rows;
    while (!left.empty()) {
        const auto next =
            std::ranges::min_element(left, comesFirstIn(order), [](auto entries) { return entries.front(); });
        rows.append(next->front().row);
        if (*next = next->subspan(1); next->empty())
            left.erase(next);
    }
    return rows;
}

} // namespace

QList<int> sortAndFilter(const ResultTable &table, const SortFilter &sortFilter, const std::stop_token &stop)
{
    const RowFilter &filter = sortFilter.filter;
    // A row that is being fetched again stays visible until it has its new verdict.
    QList<qsizetype> candidates =
        filter.asksForResults() ? filter.group.rowsIn(table.rows) : table.rows.allIndexes();
    if (!filter.choice.isEmpty())
        candidates.removeIf(
            [&](qsizetype index) { return !filter.choice.has(*table.rows.lastDigest(index)); });
    const bool sorts = sortFilter.sortColumn >= 0 && sortFilter.sortColumn < table.columns.size();
    if (!sorts && filter.text.isEmpty())
        return {candidates.cbegin(), candidates.cend()};

    const QString text = filter.text.simplified();
    const QList<Column> searched = text.isEmpty() ? QList<Column>() : searchedColumns(table, filter);
    const RowParts parts = partsFor(searched + table.columns.mid(sortFilter.sortColumn, sorts ? 1 : 0));
    std::vector<Chunk> chunks = chunksOf(candidates);
    const auto readChunk = [&](Chunk &chunk) {
        const auto take = [&](const Row &row) {
            const auto hasText = [&](const Column &column) {
                return showsText(table.text(row, column), text);
            };
            if (!text.isEmpty() && std::ranges::none_of(searched, hasText))
                return !stop.stop_requested();
            if (sorts)
                chunk.add(row, table.columns[sortFilter.sortColumn]);
            else
                chunk.entries.push_back({.row = static_cast<int>(row.index)});
            return !stop.stop_requested();
        };
        chunk.entries.reserve(chunk.candidates.size());
        chunk.isUnread = table.rows.forEach(chunk.candidates, take, parts).has_value();
        if (sorts && !stop.stop_requested())
            std::ranges::sort(chunk.entries, comesFirstIn(sortFilter.order));
    };
    // QtConcurrent::blockingMap() would wait forever in a full pool. Waiting for a task runs it if nobody
    // has.
    QList<QFuture<void>> tasks;
    for (Chunk &chunk : chunks)
        tasks.append(QtConcurrent::run(&backgroundPool(), readChunk, std::ref(chunk)));
    for (QFuture<void> &task : tasks)
        task.waitForFinished();
    // Rows that cannot be read stay visible, because each of them shows the error.
    if (std::ranges::any_of(chunks, &Chunk::isUnread))
        return {candidates.cbegin(), candidates.cend()};
    return rowsOf(chunks, sortFilter.order);
}

} // namespace batchfetch::ui
