#include "export/writer.h"

#include "base/writing.h"

namespace batchfetch {

bool Writer::finish()
{
    return flushAll(m_device);
}

QStringList Writer::columnNames() const
{
    QStringList names;
    for (const Column &column : m_columns)
        names.append(column.name);
    return names;
}

QList<Value> Writer::valuesOf(const Row &row) const
{
    QList<Value> values;
    values.reserve(m_columns.size());
    for (const Column &column : m_columns)
        values.append(column.value(row));
    return values;
}

bool Writer::write(QStringView text)
{
    return writeAll(m_device, text.toUtf8());
}

bool CsvWriter::begin()
{
    const QStringList names = columnNames();
    return (!m_byteOrderMark || write(u"\ufeff")) &&
           write(csvRecord({names.begin(), names.end()}, m_separator));
}

} // namespace batchfetch
