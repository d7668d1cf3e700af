#include "report/row_format.h"

#include "report/csv.h"
#include "report/json.h"

#include <QFileInfo>

namespace batchfetch {
namespace {

template <typename CellOf>
QByteArray csvRecord(const QList<Column> &columns, CellOf cellOf)
{
    QString record;
    record.reserve(512);
    for (const Column &column : columns) {
        if (&column != &columns.first())
            record += u',';
        appendCell(record, cellOf(column));
    }
    // A lone empty cell would be a blank line, which readers skip.
    if (record.isEmpty())
        record += QLatin1String("\"\"");
    return record.append(QLatin1String("\r\n")).toUtf8();
}

} // namespace

RowFormat rowFormat(ReportFormat format, const QList<Column> &columns)
{
    if (format == ReportFormat::JsonLines)
        return {{}, [columns](const ReportRow &row) { return toJson(columns, row).append(u'\n').toUtf8(); }};

    const QByteArray mark = format == ReportFormat::CsvForExcel ? "\xef\xbb\xbf" : "";
    return {mark + csvRecord(columns, [](const Column &column) { return column.name; }),
            [columns](const ReportRow &row) {
                return csvRecord(columns, [&](const Column &column) { return toText(column.value(row)); });
            }};
}

bool namesJsonLines(const QString &path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    return extension == u"jsonl" || extension == u"ndjson" || extension == u"json";
}

bool writeRows(QIODevice &device, ReportFormat format, const QStringList &inputNames, qsizetype count,
               const std::function<ReportRow(qsizetype)> &rowAt)
{
    const RowFormat formatter =
        rowFormat(format, *reportColumns(resultColumns(), inputNames, format == ReportFormat::JsonLines));
    const auto write = [&](const QByteArray &bytes) { return device.write(bytes) == bytes.size(); };
    bool written = write(formatter.head);
    for (qsizetype i = 0; written && i < count; ++i)
        written = write(formatter.row(rowAt(i)));
    return written;
}

bool writeReport(QIODevice &device, const QList<FetchResult> &results, ReportFormat format,
                 const Policy &policy)
{
    return writeRows(device, format, {}, results.size(), [&](qsizetype i) {
        ReportRow row{results[i], {}, {}};
        const Judgement judgement = policy ? policy(row.result) : judge(row.result);
        row.verdict = judgement.verdict;
        row.result.message = judgement.message;
        return row;
    });
}

} // namespace batchfetch
