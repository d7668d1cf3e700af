#pragma once

#include "base/text.h"
#include "export/writer.h"
#include "runs/row.h"

#include <batchfetch/problem.h>

namespace batchfetch {

/// What a format writes unasked.
enum class ColumnSet {
    Brief,  ///< The few that fit a terminal.
    Flat,   ///< The default ones, then each of the user's.
    Nested, ///< With `headers`, and the user's together under `columns`.
};

/// The columns of a report: those in `chosen`, by name and in that order, or else `set`. Names with + in
/// front add to `set`, as `compared` does.
Fallible<QList<Column>> chooseColumns(const QList<Column> &known, const QStringList &inputNames,
                                      ColumnSet set, const QStringList &chosen, bool compared = false);

} // namespace batchfetch
