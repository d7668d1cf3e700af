#include "fetch/report/csv_writer.h"

#include "base/formula_guard.h"
#include "base/text.h"

namespace batchfetch {
namespace {

template <typename CellOf>
QString csvRecord(const QList<Column> &columns, QChar separator, CellOf cellOf)
{
    QString record;
    record.reserve(512);
    for (const Column &column : columns) {
        if (&column != &columns.first())
            record += separator;
        appendCell(record, cellOf(column), separator);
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
           write(csvRecord(columns(), m_separator, [](const Column &column) { return column.name; }));
}

bool CsvWriter::add(const Row &row)
{
    return write(
        csvRecord(columns(), m_separator, [&](const Column &column) { return toText(column.value(row)); }));
}

void appendCell(QString &record, QStringView cell, QChar separator)
{
    if (cell.isEmpty())
        return;
    QString guarded;
    if (separator == u',' && cell.contains(u';'))
        cell = guarded = guardAfterSemicolons(cell);
    if (isFormula(cell))
        appendQuoted(record, QString(u'\'' + cell.toString()), separator);
    else
        appendQuoted(record, cell, separator);
}

} // namespace batchfetch
