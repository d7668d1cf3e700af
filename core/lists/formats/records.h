#pragma once

#include <QStringList>

namespace batchfetch {

/// Splits text into records and cells by RFC 4180, except that a quote that does not close at the end of a
/// cell is an ordinary character. CR, LF and CRLF end a record.
class RecordReader {
public:
    /// In a sheet a record is one line, whatever its cells hold.
    RecordReader(QStringView text, QChar separator, bool isSheet = false)
        : m_rest(text), m_separator(separator), m_isSheet(isSheet)
    {
    }

    /// Reads the next record that is neither blank nor a code fence. Returns false at the end.
    /// `written` gets the same cells as they stand in the text, with their quotes.
    bool next(QStringList &cells, QList<QStringView> *written = nullptr);
    /// On which that record starts, from 1.
    [[nodiscard]] int line() const { return m_line; }
    /// Whether a record so far had text beyond maxListColumns, where cells are no longer kept.
    [[nodiscard]] bool overflowed() const { return m_overflowed; }

private:
    [[nodiscard]] bool endsCell(qsizetype position) const;
    QString takeCell();
    [[nodiscard]] qsizetype closingQuote(qsizetype opening) const;

    QStringView m_rest;
    QChar m_separator;
    bool m_isSheet;
    int m_line = 0;
    int m_nextLine = 1;
    bool m_overflowed = false;
};

bool isBlank(QStringView cell);
/// `line` has been trimmed.
bool isCodeFence(QStringView line);
/// CRLF is one.
int countLineEnds(QStringView text);

} // namespace batchfetch
