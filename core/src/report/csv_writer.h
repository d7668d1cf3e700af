#pragma once

#include "report/writer.h"

namespace batchfetch {

class CsvWriter : public Writer {
public:
    CsvWriter(QIODevice &device, QList<Column> columns, bool byteOrderMark)
        : Writer(device, std::move(columns)), m_byteOrderMark(byteOrderMark)
    {
    }

    bool begin() override;
    bool add(const Row &row) override;

private:
    bool m_byteOrderMark;
};

/// Appends one cell: quoted by RFC 4180 where it must be, and with an apostrophe in front where a spreadsheet
/// would run it as a formula.
void appendCell(QString &record, QStringView cell, QChar separator = u',');

} // namespace batchfetch
