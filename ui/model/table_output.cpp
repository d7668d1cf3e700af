#include "model/table_output.h"

#include "report/csv.h"
#include "report/row_format.h"
#include "support/text.h"

#include <QSaveFile>

namespace batchfetch::ui {

Fallible<qsizetype> exportTable(const ResultTable &table, const RowFilter &filter, const QString &path,
                                ReportFormat format)
{
    QList<int> rows = arrange(table, {.filter = filter});
    rows.removeIf([&](int row) { return !table.finished(row); });
    QSaveFile file(path);
    const auto rowAt = [&](qsizetype i) { return *table.finished(rows.at(i)); };
    if (file.open(QIODevice::WriteOnly) &&
        writeRows(file, format, table.list->columnNames, rows.size(), rowAt) && file.commit())
        return rows.size();
    return Problem{Text::tr("Could not export to %1: %2. Nothing was overwritten.")
                       .arg(printable(path), file.errorString())};
}

QString clipboardText(const ResultTable &table, const QList<int> &rows, const QList<int> &columns)
{
    QString text;
    for (const int &row : rows) {
        if (&row != &rows.first())
            text += u'\n';
        for (const int &column : columns) {
            if (&column != &columns.first())
                text += u'\t';
            appendCell(text, toText(table.value(row, column)), u'\t');
        }
    }
    return text;
}

} // namespace batchfetch::ui
