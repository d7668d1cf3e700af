#pragma once

#include <run/run_rows.h>

#include <QFileDevice>

namespace batchfetch {

enum class Format { Table, Csv, JsonLines };

/// As --format takes them.
QStringList formatNames();
/// In any case.
std::optional<Format> formatNamed(const QString &name);
/// The format that a file's extension asks for.
std::optional<Format> formatOfFile(const QString &path);

/// What a table is shown on.
struct Screen {
    /// In characters. 0 is no limit.
    int width = 0;
    bool colour = false;
};

struct ExportOptions {
    Format format = Format::Csv;
    /// For CSV, which Excel needs it in.
    bool byteOrderMark = false;
    /// By name, as the user gave them. Empty for the format's own.
    QStringList columns{};
    ReportKind kind = ReportKind::Results;
    Screen screen{};
};

/// Refuses a column that there is not. It writes nothing yet.
Fallible<std::unique_ptr<Writer>> makeWriter(QIODevice &device, const UrlList &list,
                                             const ExportOptions &options);

/// Writes those of the rows at `indexes` that are done, and returns how many. After a failure the file that
/// was there is still whole.
Fallible<qsizetype> exportRows(const RunRows &rows, const QList<int> &indexes, const QString &path,
                               const ExportOptions &options);
/// The same safety for any bytes. A Problem is the end of a sentence that names the file.
std::optional<Problem> replaceFile(const QString &path, const QByteArray &content,
                                   QFileDevice::Permissions permissions);

/// Cells that paste into a spreadsheet, with formulas guarded as in CSV.
QString tabSeparated(const RunRows &rows, const QList<int> &indexes, const QList<Column> &columns);

} // namespace batchfetch
