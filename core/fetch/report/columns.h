#pragma once

#include "fetch/report/row.h"

#include <functional>
#include <variant>

namespace batchfetch {

using NamedCells = QList<std::pair<QString, QString>>;
/// An empty cell is std::monostate or an empty string.
using Value = std::variant<std::monostate, qint64, bool, QString, QList<Redirect>, QList<Header>, NamedCells>;

/// How code refers to a column. One that no code singles out is Other.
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
    PageFact, ///< Any other of PageFacts.
    Timeline, ///< The window's drawing of start and duration.
    Input,    ///< Any of the user's own.
};

enum class ReportKind { Results, DryRun };

struct Column {
    enum class Type { Text, Number, Flag, List };
    enum class Shown {
        Always,
        WhenNested,   ///< By default in JSON Lines, and else on request.
        WhenCompared, ///< By default where a run is saved or compared, and else on request.
        OnRequest,    ///< Every other column that is newer than 1.0, whose default output scripts depend on.
    };

    ColumnId id = ColumnId::Other;
    QString name;
    QString heading;
    Type type = Type::Text;
    /// In characters.
    int width = 0;
    /// std::monostate where the row has none yet.
    std::function<Value(const Row &)> value;
    Shown shown = Shown::Always;
    /// Nothing if both kinds of report have it.
    std::optional<ReportKind> onlyIn{};

    /// Than 1.0.
    [[nodiscard]] bool isNewer() const { return shown == Shown::WhenCompared || shown == Shown::OnRequest; }
};

/// The registry's columns for one kind of report. It is behind every format, --columns and the window.
QList<Column> knownColumns(ReportKind kind);
/// For a name such as "header:ETag". Nothing for any other.
std::optional<Column> headerColumn(const QString &name);
/// Those that are written unasked.
QList<Column> defaultColumns(const QList<Column> &known, bool nested, bool compared = false);

/// The column must be among them.
qsizetype positionOf(const QList<Column> &columns, ColumnId id);
/// Null if there is none.
const Column *columnCalled(const QList<Column> &columns, QStringView name, Qt::CaseSensitivity sensitivity);

/// The user's columns, with input_ in front of a name that one of `ours` has. One with no name is left out.
QList<Column> inputColumns(const QStringList &names, const QList<Column> &ours);
/// One of ours that is newer than 1.0 leaves its name to the user, whose scripts and layouts may depend on
/// it, and gets result_ in front.
Column yieldingName(Column ours, const QList<Column> &theirs);
/// The one column that holds them all, in a format that nests.
Column nestedColumn(const QList<Column> &input);

/// A value as one cell of text.
QString toText(const Value &value);

} // namespace batchfetch
