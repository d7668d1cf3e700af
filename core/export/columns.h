#pragma once

#include "fetch/report/cells.h"
#include "runs/row.h"

#include <batchfetch/problem.h>

#include <functional>

namespace batchfetch {

struct RunInfo;

/// How code refers to a column. A column that no code treats specially has the id Other.
enum class ColumnId {
    Other,
    Index,
    Url,
    Verdict,
    Outcome,
    Status,
    FinalUrl,
    ContentType,
    Start,
    Duration,
    Message,
    Change,
    Cause,
    CertificateExpiry,
    PageTitle,
    PageFact, ///< Any other column that needs the page to be read.
    Sha256,
    Headers, ///< All response headers, or one of them.
    FoundAt,
    LinkText,
    LinkCount,
    Browser, ///< The status or the URL that a browser got.
    Screenshot,
    Extracted, ///< Any column of values from the pages.
    Timeline,  ///< The window's drawing of start and duration.
    Input,     ///< Any column of the user's list.
};

enum class ReportKind { Results, DryRun };

struct Column {
    enum class Type { Text, Number, Flag, List };
    /// When a column is written without being asked for by name.
    enum class Shown {
        Always,
        WhenNested,   ///< In JSON Lines.
        WhenCompared, ///< When the run is saved or compared.
        OnRequest,    ///< Never.
    };
    using Getter = std::function<Value(const Row &)>;

    /// Whether the column is absent from the default output of every format.
    [[nodiscard]] bool isOptional() const
    {
        return shown == Shown::WhenCompared || shown == Shown::OnRequest;
    }

    ColumnId id = ColumnId::Other;
    /// The name in exports and in --columns.
    QString name;
    /// The heading in the window and on a terminal.
    QString heading;
    Type type = Type::Text;
    /// The usual width in characters.
    int width = 0;
    /// Returns std::monostate if the row has no value yet.
    Getter value;
    Shown shown = Shown::Always;
};

/// All result columns of one kind of report, from column_table.cpp. Every format and the window use these.
QList<Column> knownColumns(ReportKind kind);
/// The result columns of one run: the known ones, and those of the values that it extracts. If its rows
/// are from pages or folders, the columns that say where are default ones, and so are the browser's if it
/// uses one.
QList<Column> resultColumns(const RunInfo &run, ReportKind kind = ReportKind::Results);
/// The column for a name such as "header:ETag". Returns nothing for any other name.
std::optional<Column> headerColumn(const QString &name);

/// The columns among `known` that are written by default.
QList<Column> defaultColumns(const QList<Column> &known, bool nested, bool compared = false);
/// Returns what the values of these columns are made from.
RowParts partsFor(const QList<Column> &columns);
/// The column must be in the list.
qsizetype positionOf(const QList<Column> &columns, ColumnId id);
/// Returns null if there is no such column.
const Column *columnNamed(const QList<Column> &columns, QStringView name, Qt::CaseSensitivity sensitivity);

// If names collide, a default result column keeps its name, and an optional result column is renamed.

/// The user's columns. One that has the name of a column in `defaults` becomes input_NAME, and one that has
/// no name is left out.
QList<Column> inputColumns(const QStringList &names, const QList<Column> &defaults);
/// Renames an optional result column to result_NAME if one of the user's columns has its name.
Column renamedOnCollision(Column column, const QList<Column> &inputColumns);

/// The one column that holds all of the user's columns in JSON Lines.
Column nestedColumn(const QList<Column> &input);

/// The columns that a format writes by default.
enum class ColumnSet {
    Brief,  ///< A few columns that fit a terminal.
    Flat,   ///< The default columns, followed by the user's.
    Nested, ///< Adds `headers`, and puts the user's columns into one object, `columns`.
};

/// Returns the columns named in `chosen`, in that order, or else those of `set`. Names that start with + are
/// added to `set`, and `compared` adds the comparison columns.
Fallible<QList<Column>> chooseColumns(const QList<Column> &known, const QStringList &inputNames,
                                      ColumnSet set, const QStringList &chosen, bool compared = false);

/// Returns the result columns and the user's columns, under their names for ExportOptions::columns.
QList<Column> offeredColumns(const QList<Column> &known, const QStringList &inputNames);

} // namespace batchfetch
