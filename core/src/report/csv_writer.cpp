#include "report/csv_writer.h"

#include "support/formula_guard.h"
#include "support/text.h"

#include <algorithm>

namespace batchfetch {
namespace {

template <typename CellOf>
QString csvRecord(const QList<Column> &columns, CellOf cellOf)
{
    QString record;
    record.reserve(512);
    for (const Column &column : columns) {
        if (&column != &columns.first())
            record += u',';
        appendCell(record, cellOf(column));
    }
    // A lone empty cell would be a blank line, which readers skip.
    if (record.isEmpty())
        record += QLatin1String("\"\"");
    record += QLatin1String("\r\n");
    return record;
}

} // namespace

bool CsvWriter::begin()
{
    return (!m_byteOrderMark || write(u"\ufeff")) &&
           write(csvRecord(columns(), [](const Column &column) { return column.name; }));
}

bool CsvWriter::add(const Row &row)
{
    return write(csvRecord(columns(), [&](const Column &column) { return toText(column.value(row)); }));
}

void appendCell(QString &record, QStringView cell, QChar separator)
{
    const bool quoted = std::any_of(cell.begin(), cell.end(),
                                    [&](QChar c) { return c == separator || c == u'"' || isLineEnd(c); });
    if (quoted)
        record += u'"';
    if (isFormula(cell))
        record += u'\'';
    if (quoted)
        record += cell.toString().replace(u'"', QLatin1String("\"\"")) + u'"';
    else
        record += cell;
}

} // namespace batchfetch
