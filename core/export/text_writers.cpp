#include "export/writer.h"

namespace batchfetch {
namespace {

QStringList namesOf(const QList<Column> &columns)
{
    QStringList names;
    for (const Column &column : columns)
        names.append(column.name);
    return names;
}

QList<Value> valuesOf(const Row &row, const QList<Column> &columns)
{
    QList<Value> values;
    values.reserve(columns.size());
    for (const Column &column : columns)
        values.append(column.value(row));
    return values;
}

/// Writes CSV or TSV.
class CsvWriter : public Writer {
public:
    explicit CsvWriter(const WriterSetup &setup)
        : Writer(setup), m_byteOrderMark(setup.options.byteOrderMark),
          m_separator(setup.options.format == Format::Tsv ? u'\t' : u',')
    {
    }

    bool begin() override
    {
        const QStringList names = namesOf(columns());
        return (!m_byteOrderMark || write(u"\ufeff")) &&
               write(csvRecord({names.begin(), names.end()}, m_separator));
    }
    bool add(const Row &row) override { return write(csvRecord(valuesOf(row, columns()), m_separator)); }

private:
    bool m_byteOrderMark;
    QChar m_separator;
};

class JsonLinesWriter : public Writer {
public:
    using Writer::Writer;

    bool add(const Row &row) override { return write(jsonRecord(m_names, valuesOf(row, columns()))); }

private:
    QStringList m_names = namesOf(columns());
};

} // namespace

std::unique_ptr<Writer> makeCsvWriter(const WriterSetup &setup)
{
    return std::make_unique<CsvWriter>(setup);
}

std::unique_ptr<Writer> makeJsonLinesWriter(const WriterSetup &setup)
{
    return std::make_unique<JsonLinesWriter>(setup);
}

} // namespace batchfetch
