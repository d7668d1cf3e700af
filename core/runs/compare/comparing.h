#pragma once

#include "runs/run_rows.h"

namespace batchfetch {

/// Finds the previous results of `list` in a run file, or in an export of any release. This call blocks.
Fallible<Baseline> compareWith(const QString &path, const UrlList &list, const QStringList &valueNames = {});
/// Finds each row's newest result in the delivered runs. The baseline's source is empty if there are none.
Fallible<Baseline> compareWithRuns(const RunFile &file, const UrlList &list);
/// The export must have the columns `url` and `verdict`. It may have been sorted and saved by a spreadsheet.
/// Its columns with `valueNames` are the previous values.
Fallible<Baseline> compareWithExport(const QString &path, const UrlList &list,
                                     const QStringList &valueNames = {});

/// Returns, for example, "Compared with run 3: 2 broke, 40 same.", or an empty string without a baseline.
QString describeChanges(const RunRows &rows);
/// Returns a sentence that names the settings in which the run differs from the one that it is compared with,
/// or an empty string.
QString describeOtherSettings(const RunInfo &run, Naming naming);
/// Returns, for example, "1 URL has left the list.", or an empty string if none has.
QString describeRemovedUrls(const Comparison &comparison);

/// Returns the rows of a saved run, compared with the file at `path`. If that is empty, they keep their
/// comparison.
Fallible<RunRows> rowsComparedWith(RunFile &file, const RunInfo &run, const QString &path);

/// Whether the run is compared with earlier runs of its own file.
bool isComparedWithOwnFile(const RunInfo &run);

} // namespace batchfetch
