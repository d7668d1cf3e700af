#pragma once

#include <batchfetch/problem.h>

#include <QStringList>

#include <functional>
#include <optional>

namespace batchfetch {

// Part of BatchFetch::Runs. These functions take Run::rows(), and block. Call them in the run's thread.

class RunRows;

enum class Format { Table, Csv, Tsv, JsonLines, JUnit, Xlsx, Html };

struct ExportOptions {
    /// By default the file's extension decides, and CSV is written if it names no format.
    std::optional<Format> format{};
    /// Starts CSV and TSV with a byte order mark, which Excel needs.
    bool byteOrderMark = false;
    /// As for --columns: the names of the columns to write, or names with + in front to add to the defaults.
    QStringList columns{};
    /// Adds `change` and the `previous_` columns to the defaults.
    bool compared = false;
};

/// Writes all rows to a file, and returns how many. A row that is not finished is written as `unchecked`.
/// After a failure, a file that was there before is unchanged.
Fallible<qsizetype> exportRows(const RunRows &rows, const QString &path, const ExportOptions &options = {});

/// Calls `take` for each row in input order, with the text of the named columns, such as {"url", "verdict"}.
[[nodiscard]] std::optional<Problem> forEachRow(const RunRows &rows, const QStringList &columns,
                                                const std::function<void(const QStringList &cells)> &take);

} // namespace batchfetch
