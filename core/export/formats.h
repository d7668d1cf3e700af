#pragma once

#include "export/writer.h"
#include "runs/store/run_file.h"

#include <batchfetch/export.h>

#include <QFileDevice>

namespace batchfetch {

/// As --format takes them.
QStringList formatNames();
/// In any case.
std::optional<Format> formatNamed(const QString &name);
/// The format that a file's extension asks for.
std::optional<Format> formatOfFile(const QString &path);
/// Refuses a name whose extension promises a format that BatchFetch does not write.
std::optional<Problem> checkExtension(const QString &path);
/// Empty unless the file's extension promises another format than it gets.
QString noticeOfMisnamedFile(const QString &path, Format format);

/// What a table is shown on.
struct Screen {
    /// In characters. 0 is no limit.
    int width = 0;
    bool colour = false;
};

/// What a writer has to know before the first row.
struct ReportOutline {
    static ReportOutline of(const RunRows &rows, ReportKind kind = ReportKind::Results);
    /// Its rows need only an index, which is their place in `runs`.
    static ReportOutline of(const QList<RunSummary> &runs);

    /// Ours.
    QList<Column> columns;
    QStringList inputNames{};
    qsizetype rows = 0;
    qsizetype longestUrl = 0;
    Screen screen{};
};

/// Ours and the user's, each under the name that asks for it in ExportOptions::columns.
QList<Column> offeredColumns(const QList<Column> &known, const QStringList &inputNames);

/// Refuses a column that there is not. It writes nothing yet.
Fallible<std::unique_ptr<Writer>> makeWriter(QIODevice &device, const ReportOutline &outline,
                                             const ExportOptions &options);

/// Why a writer to this device has failed, as the end of a sentence.
QString whyWriterFailed(const Writer &writer, const QIODevice &device);

/// Refuses a path that an output may not be written to, because a run file is there.
std::optional<Problem> checkOutputPath(const QString &path);

/// Writes the rows at `indexes`, and returns how many. One that is not done yet is `unchecked`. After a
/// failure the file that was there is still whole.
Fallible<qsizetype> exportRows(const RunRows &rows, const QList<int> &indexes, const QString &path,
                               const ExportOptions &options);
/// The same safety for any bytes.
std::optional<Problem> exportBytes(const QByteArray &content, const QString &path);
/// Writes all of it or nothing. A Problem is the end of a sentence that names the file.
std::optional<Problem> replaceFile(const QString &path, const QByteArray &content,
                                   std::optional<QFileDevice::Permissions> permissions = {});

/// Cells that paste into a spreadsheet, with formulas guarded as in CSV.
Fallible<QString> tabSeparated(const RunRows &rows, const QList<int> &indexes, const QList<Column> &columns);

} // namespace batchfetch
