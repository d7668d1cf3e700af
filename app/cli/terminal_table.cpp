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

} // namespace

RowFormat terminalTable(QList<Column> columns, const UrlList &list, bool colour)
{
    qsizetype urlWidth = 0;
    for (const ListRow &row : list.rows)
        urlWidth = std::max(urlWidth, std::min(displayUrl(row.typed).size(), widestUrlColumn));

    QStringList headings;
    for (Column &column : columns) {
        qsizetype width = column.name == u"url" ? urlWidth : column.width;
        if (column.name == u"index")
            width = QString::number(list.rows.size()).size();
        column.width = static_cast<int>(std::max(width, column.heading.size()));
        headings.append(printable(column.heading).leftJustified(column.width));
    }
    return {line(headings), [columns, colour](const ReportRow &row) {
                QStringList cells;
                for (const Column &column : columns) {
                    const Value value = column.value(row);
                    const QString text = printable(toText(value));
                    const QString cell = std::holds_alternative<qint64>(value)
                                             ? text.rightJustified(column.width)
                                             : text.leftJustified(column.width);
                    cells.append(colour && column.name == u"verdict" ? coloured(cell, row.verdict) : cell);
                }
                return line(cells);
            }};
}

} // namespace batchfetch::cli
