#pragma once

#include <QStringList>

namespace batchfetch {

/// Splits text into records and cells by RFC 4180, except that a quote that does not close at the end of a
/// cell is an ordinary character. CR, LF and CRLF end a record.
class RecordReader {
public:
    RecordReader(QStringView text, QChar separator) : m_rest(text), m_separator(separator) {}

    /// Reads the next record that is neither blank nor a code fence. Returns false at the end.
    bool next(QStringList &cells);
    /// Whether a record so far had text beyond maxListColumns, where cells are no longer kept.
    [[nodiscard]] bool overflowed() const { return m_overflowed; }

private:
    [[nodiscard]] bool endsCell(qsizetype position) const;
    QString takeCell();
    [[nodiscard]] qsizetype closingQuote(qsizetype opening) const;

    QStringView m_rest;
    QChar m_separator;
    bool m_overflowed = false;
};

bool isBlank(QStringView cell);

} // namespace batchfetch
