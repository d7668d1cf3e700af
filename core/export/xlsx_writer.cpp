#include "export/xlsx_writer.h"

#include "lists/office/cell_text.h"

namespace batchfetch {
namespace {

/// Only if a spreadsheet shows the number as this very text, which it does not for a long id.
std::optional<double> plainNumberIn(const QString &text)
{
    return text.size() <= 11 && isPlainNumber(text) ? std::optional(text.toDouble()) : std::nullopt;
}

} // namespace

bool XlsxWriter::begin()
{
    for (const Column &column : columns())
        m_results.addText(column.name, XlsxFile::Style::Heading);
    m_results.endRow();
    return ownFailure().isEmpty();
}

bool XlsxWriter::add(const Row &row)
{
    for (const Column &column : columns()) {
        const Value value = column.value(row);
        const QString *text = std::get_if<QString>(&value);
        if (const auto *count = std::get_if<qint64>(&value))
            m_results.addNumber(static_cast<double>(*count));
        else if (const auto *flag = std::get_if<bool>(&value))
            m_results.addFlag(*flag);
        else if (column.id == ColumnId::Verdict && row.record)
            m_results.addVerdict(row.record->judgement.verdict);
        else if (const auto number =
                     text && column.id == ColumnId::Input ? plainNumberIn(*text) : std::nullopt)
            m_results.addNumber(*number);
        else
            m_results.addText(toText(value));
    }
    m_results.endRow();
    if (row.record)
        m_summary.add(*row.record,
                      row.record->judgement.message.isEmpty() ? row.note : row.record->judgement.message);
    return ownFailure().isEmpty();
}

bool XlsxWriter::finish()
{
    m_results.makeFirstRowAHeader();
    m_results.fitColumns();
    if (m_hasSummary)
        m_summary.writeTo(m_file);
    return m_file.finishInto(device()) && Writer::finish();
}

} // namespace batchfetch
