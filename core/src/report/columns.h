#pragma once

#include <batchfetch/verdict.h>

#include "support/fallible.h"

#include <functional>
#include <variant>

namespace batchfetch {

/// A result as it is shown: `result.url` is what the user typed, and `result.message` the whole message.
struct ReportRow {
    FetchResult result;
    Verdict verdict = Verdict::Unchecked;
    /// The input's other cells. They point into the list, which must outlive the row.
    QList<QStringView> cells;
};

using NamedCells = QList<std::pair<QString, QStringView>>;
/// An empty cell is std::monostate or an empty string.
using Value = std::variant<std::monostate, qint64, bool, QString, QList<Redirect>, QList<Header>, NamedCells>;

struct Column {
    QString name;
    QString heading;
    /// Characters in a terminal.
    int width = 0;
    std::function<Value(const ReportRow &)> value;
};

/// The one table behind CSV, JSON Lines, the terminal and the window.
const QList<Column> &resultColumns();
/// For a row that was not fetched, whose `finalUrl` is what would be requested.
const QList<Column> &dryRunColumns();
/// The input's other columns, renamed where `fixed` has taken their name.
QList<Column> inputColumns(const QStringList &names, const QList<Column> &fixed);

/// The columns of a report: `chosen` by name, or else all of them. `nested` is for JSON Lines, which has
/// `headers` too and keeps the input's columns together under `columns`.
Fallible<QList<Column>> reportColumns(const QList<Column> &fixed, const QStringList &inputNames, bool nested,
                                      const QStringList &chosen = {});

/// A value as one cell of text.
QString toText(const Value &value);

} // namespace batchfetch
