#pragma once

#include "export/writer.h"

#include <QFileDevice>

namespace batchfetch {

/// Returns the names that --format accepts.
QStringList formatNames();
/// Case is ignored.
std::optional<Format> formatNamed(const QString &name);
/// Returns the format that belongs to a file's extension.
std::optional<Format> formatOfFile(const QString &path);
/// Fails if the extension belongs to a format that BatchFetch does not write.
std::optional<Problem> checkExtension(const QString &path);
/// Returns a notice if the file's extension does not match `format`, and otherwise an empty string.
QString noticeOfMisnamedFile(const QString &path, Format format);

/// Fails for an unknown column. It does not write to the device.
Fallible<std::unique_ptr<Writer>> makeWriter(QIODevice &device, const ReportLayout &layout,
                                             const ExportOptions &options);

/// Returns the reason as the end of a sentence.
QString whyWriterFailed(const Writer &writer, const QIODevice &device);

/// Fails if the path is a run file or one of its auxiliary files.
std::optional<Problem> checkOutputPath(const QString &path);

struct Exported {
    qsizetype rows = 0;
    /// See Writer::notice().
    QString notice{};
};

/// Writes the rows at `indexes`. An unfinished row is written as `unchecked`. After a failure, an existing
/// file is unchanged.
Fallible<Exported> exportRows(const RunRows &rows, const QList<int> &indexes, const QString &path,
                              const ExportOptions &options);
/// Writes `content` with the same guarantees as exportRows().
std::optional<Problem> exportBytes(const QByteArray &content, const QString &path);
/// Replaces a file atomically. A Problem is the end of a sentence that names the file.
std::optional<Problem> replaceFile(const QString &path, const QByteArray &content,
                                   std::optional<QFileDevice::Permissions> permissions = {});

/// Returns text to paste into a spreadsheet. Formulas are escaped as in CSV.
Fallible<QString> tabSeparated(const RunRows &rows, const QList<int> &indexes, const QList<Column> &columns);

} // namespace batchfetch
