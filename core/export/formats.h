#pragma once

#include "export/writer.h"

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
