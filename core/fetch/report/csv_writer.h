#pragma once

#include "fetch/report/writer.h"

namespace batchfetch {

class CsvWriter : public Writer {
public:
    CsvWriter(QIODevice &device, QList<Column> columns, bool byteOrderMark, QChar separator = u',')
        : Writer(device, std::move(columns)), m_byteOrderMark(byteOrderMark), m_separator(separator)
    {
    }

    bool begin() override;
    bool add(const Row &row) override;

private:
    bool m_byteOrderMark;
    QChar m_separator;
};

/// Appends one cell: quoted by RFC 4180 where it must be, and with an apostrophe in front where a spreadsheet
/// would run it as a formula.
void appendCell(QString &record, QStringView cell, QChar separator = u',');

} // namespace batchfetch
