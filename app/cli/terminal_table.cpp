#include "terminal_table.h"

#include "support/text.h"
#include "url/password.h"

#include <algorithm>

namespace batchfetch::cli {
namespace {

constexpr qsizetype widestUrlColumn = 72;

QString coloured(const QString &text, Verdict verdict)
{
    int code = 33;
    if (verdict == Verdict::Ok)
        code = 32;
    else if (verdict == Verdict::Redirected)
        code = 36;
    else if (verdict == Verdict::Broken || verdict == Verdict::Mismatch)
        code = 31;
    return QStringLiteral("\x1b[%1m%2\x1b[0m").arg(QString::number(code), text);
}

QByteArray line(const QStringList &cells)
{
    QString text = cells.join(u"  ");
    while (text.endsWith(u' '))
        text.chop(1);
    return text.append(u'\n').toUtf8();
}

QByteArray wrapped(const QString &text, int width)
{
    const QString indent(6, u' ');
    QByteArray lines;
    QString current = indent;
    for (const QStringView word : QStringView(text).tokenize(u' ', Qt::SkipEmptyParts)) {
        if (current != indent && current.size() + word.size() > width)
            lines += line({std::exchange(current, indent)});
        current.append(word).append(u' ');
    }
    return current == indent ? lines : lines + line({current});
}

QByteArray rowLines(const QList<Column> &columns, const ReportRow &row, Screen screen)
{
    QStringList cells;
    qsizetype used = 0;
    for (const Column &column : columns) {
        const Value value = column.value(row);
        const QString text = printable(toText(value));
        if (&column == &columns.last() && column.name == u"message" && screen.width > 0 &&
            used + text.size() > screen.width)
            return line(cells) + wrapped(text, screen.width);
        const QString cell = std::holds_alternative<qint64>(value) ? text.rightJustified(column.width)
                                                                   : text.leftJustified(column.width);
        used += cell.size() + 2;
        cells.append(screen.colour && column.name == u"verdict" ? coloured(cell, row.verdict) : cell);
    }
    return line(cells);
}

} // namespace

RowFormat terminalTable(QList<Column> columns, const UrlList &list, Screen screen)
{
    qsizetype urlWidth = 0;
    for (const ListRow &row : list.rows)
        urlWidth = std::max(urlWidth, std::min(displayUrl(row.typed).size(), widestUrlColumn));

    QStringList headings;
    qsizetype used = 0;
    for (Column &column : columns) {
        qsizetype width = column.name == u"url" ? urlWidth : column.width;
        if (column.name == u"index")
            width = QString::number(list.rows.size()).size();
        column.width = static_cast<int>(std::max(width, column.heading.size()));
        if (column.name != u"message" || screen.width == 0 || used + column.heading.size() <= screen.width)
            headings.append(printable(column.heading).leftJustified(column.width));
        used += column.width + 2;
    }
    return {line(headings),
            [columns, screen](const ReportRow &row) { return rowLines(columns, row, screen); }};
}

} // namespace batchfetch::cli
