#include "export/writer.h"

#include "base/text.h"

#include <algorithm>

namespace batchfetch {
namespace {

constexpr qsizetype maxUrlColumnWidth = 72;

QString coloured(const QString &text, Verdict verdict)
{
    int code = 33;
    if (verdict == Verdict::Ok)
        code = 32;
    else if (verdict == Verdict::Redirected)
        code = 36;
    else if (verdict == Verdict::Broken || verdict == Verdict::Mismatch)
        code = 31;
    else if (verdict == Verdict::Skipped)
        code = 2;
    return QStringLiteral("\x1b[%1m%2\x1b[0m").arg(QString::number(code), text);
}

QString tableLine(const QStringList &cells)
{
    QString text = cells.join(u"  ");
    while (text.endsWith(u' '))
        text.chop(1);
    return text + u'\n';
}

QString wrapped(const QString &text, int width)
{
    const QString indent(6, u' ');
    QString lines;
    QString current = indent;
    for (const QStringView word : QStringView(text).tokenize(u' ', Qt::SkipEmptyParts)) {
        if (current != indent && current.size() + word.size() > width)
            lines += tableLine({std::exchange(current, indent)});
        current.append(word).append(u' ');
    }
    return current == indent ? lines : lines + tableLine({current});
}

WriterSetup withFittedWidths(WriterSetup setup)
{
    const qsizetype urlWidth = std::min(setup.layout.longestUrl, maxUrlColumnWidth);
    for (Column &column : setup.columns) {
        qsizetype width = column.id == ColumnId::Url ? urlWidth : column.width;
        if (column.id == ColumnId::Index)
            width = QString::number(setup.layout.rows).size();
        column.width = static_cast<int>(std::max(width, column.heading.size()));
    }
    return setup;
}

/// Writes aligned columns for a terminal. Rows are streamed, so the widths are fixed in advance, and a longer
/// cell shifts the rest of its row. A final message that does not fit is wrapped below the row.
class TableWriter : public Writer {
public:
    explicit TableWriter(const WriterSetup &setup)
        : Writer(withFittedWidths(setup)), m_screen(setup.layout.screen)
    {
    }

    bool begin() override;
    bool add(const Row &row) override;

private:
    [[nodiscard]] bool overflows(qsizetype width) const
    {
        return m_screen.width > 0 && width > m_screen.width;
    }

    Screen m_screen;
};

bool TableWriter::begin()
{
    QStringList headings;
    qsizetype used = 0;
    for (const Column &column : columns()) {
        if (column.id != ColumnId::Message || !overflows(used + column.heading.size()))
            headings.append(printable(column.heading).leftJustified(column.width));
        used += column.width + 2;
    }
    return write(tableLine(headings));
}

bool TableWriter::add(const Row &row)
{
    QStringList cells;
    qsizetype used = 0;
    for (const Column &column : columns()) {
        const QString text = printable(toText(column.value(row)));
        if (&column == &columns().last() && column.id == ColumnId::Message && overflows(used + text.size()))
            return write(tableLine(cells)) && write(wrapped(text, m_screen.width));
        const QString cell = column.type == Column::Type::Number ? text.rightJustified(column.width)
                                                                 : text.leftJustified(column.width);
        used += cell.size() + 2;
        const bool inColour = m_screen.colour && column.id == ColumnId::Verdict && row.record;
        cells.append(inColour ? coloured(cell, row.record->judgement.verdict) : cell);
    }
    return write(tableLine(cells));
}

} // namespace

std::unique_ptr<Writer> makeTableWriter(const WriterSetup &setup)
{
    return std::make_unique<TableWriter>(setup);
}

} // namespace batchfetch
