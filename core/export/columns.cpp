#include "export/columns.h"

#include "base/text.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace batchfetch {
namespace {

/// Returns the input_NAME and result_NAME aliases, so that a script need not know which names collide.
QList<Column> aliasColumns(const QList<Column> &known, const QStringList &inputNames, bool compared)
{
    QList<Column> aliases = inputColumns(inputNames, defaultColumns(known, true, compared));
    for (Column ours : known) {
        ours.name.prepend(QLatin1String("result_"));
        if (ours.isOptional())
            aliases.append(ours);
    }
    return aliases;
}

/// A report of results has a column for any header that is asked for.
QList<Column> withHeaderColumns(QList<Column> known, const QStringList &names)
{
    static const QRegularExpression prefixes(QStringLiteral(R"(^\+?\s*(result_)*)"));
    if (!columnNamed(known, u"headers", Qt::CaseSensitive))
        return known;
    for (QString name : names) {
        const auto column = headerColumn(name.remove(prefixes));
        if (column && !columnNamed(known, name, Qt::CaseInsensitive))
            known.append(*column);
    }
    return known;
}

Problem noSuchColumn(const QString &name, const QList<Column> &offered)
{
    QStringList names;
    for (const Column &column : offered)
        names.append(column.name);
    if (names.contains(u"headers"))
        names.insert(names.indexOf(u"headers") + 1, QStringLiteral("header:NAME"));
    return {Text::tr("There is no column “%1” to write; choose from: %2.")
                .arg(excerpt(name), excerpt(names.join(u", "), 800))};
}

class ColumnSelection {
public:
    ColumnSelection(const QList<Column> &known, const QStringList &inputNames, ColumnSet set, bool compared)
        : m_known(known), m_inputNames(inputNames), m_offered(offeredColumns(known, inputNames)),
          m_aliases(aliasColumns(known, inputNames, compared)), m_nested(set == ColumnSet::Nested),
          // A report without verdicts has so few columns that all of them fit.
          m_brief(set == ColumnSet::Brief && columnNamed(known, u"verdict", Qt::CaseSensitive)),
          m_compared(compared)
    {
    }

    /// A user's column may itself be called "+1".
    [[nodiscard]] bool isAddition(const QString &name) const { return name.startsWith(u'+') && !find(name); }
    [[nodiscard]] Fallible<QList<Column>> defaultsPlus(const QStringList &additions) const;
    [[nodiscard]] Fallible<QList<Column>> only(const QStringList &names) const;

private:
    [[nodiscard]] std::optional<Column> find(const QString &name) const;
    [[nodiscard]] QList<Column> briefColumns() const;
    [[nodiscard]] QList<Column> inputColumnsBeside(const QList<Column> &ours) const;

    const QList<Column> &m_known;
    const QStringList &m_inputNames;
    QList<Column> m_offered;
    QList<Column> m_aliases;
    bool m_nested;
    bool m_brief;
    bool m_compared;
};

Fallible<QList<Column>> ColumnSelection::defaultsPlus(const QStringList &additions) const
{
    QList<Column> ours = m_brief ? briefColumns() : defaultColumns(m_known, m_nested, m_compared);
    for (const QString &addition : additions) {
        const QString name = addition.sliced(1).trimmed();
        auto column = find(name);
        if (!column)
            return noSuchColumn(name, m_offered);
        // The user's columns are always written, so the name must mean a result column.
        if (const Column *sameName = columnNamed(m_known, name, Qt::CaseInsensitive);
            column->id == ColumnId::Input && !m_brief) {
            if (!sameName || columnNamed(ours, name, Qt::CaseInsensitive))
                continue;
            column = renamedOnCollision(*sameName, inputColumns(m_inputNames, {}));
        }
        const auto isIt = [&](const Column &other) {
            return other.id == column->id && other.heading == column->heading;
        };
        // A table's message stays last, where it can wrap.
        if (std::none_of(ours.cbegin(), ours.cend(), isIt))
            ours.insert(ours.size() - (m_brief ? 1 : 0), *column);
    }
    return m_brief ? ours : ours + inputColumnsBeside(ours);
}

Fallible<QList<Column>> ColumnSelection::only(const QStringList &names) const
{
    QList<std::optional<Column>> found; // An unset entry means all of the user's columns.
    QList<Column> ours;
    for (const QString &name : names) {
        const auto column = find(name);
        if (!column && (name != u"columns" || (!m_nested && m_inputNames.isEmpty())))
            return noSuchColumn(name, m_offered);
        found.append(column);
        if (column && column->id != ColumnId::Input)
            ours.append(*column);
    }
    QList<Column> columns;
    for (const auto &column : std::as_const(found))
        columns += column ? QList{*column} : inputColumnsBeside(ours);
    return columns;
}

std::optional<Column> ColumnSelection::find(const QString &name) const
{
    for (const QList<Column> *columns : {&m_offered, &m_aliases}) {
        for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
            if (const Column *column = columnNamed(*columns, name, sensitivity))
                return *column;
        }
    }
    return std::nullopt;
}

QList<Column> ColumnSelection::briefColumns() const
{
    using enum ColumnId;
    QList<Column> columns;
    for (const ColumnId id : {Index, Verdict, Change, Status, Duration, Url, FoundAt, Extracted, Message}) {
        std::ranges::copy_if(m_known, std::back_inserter(columns), [&](const Column &column) {
            return column.id == id && (!column.isOptional() || (id == Change && m_compared));
        });
    }
    return columns;
}

/// A user's column is renamed if it has the name of a default column or of one in `ours`.
QList<Column> ColumnSelection::inputColumnsBeside(const QList<Column> &ours) const
{
    if (!m_nested)
        return inputColumns(m_inputNames, defaultColumns(m_known, false) + ours);
    // The list of runs has no user's columns, not even as an empty object.
    if (!columnNamed(m_known, u"url", Qt::CaseSensitive))
        return {};
    return {nestedColumn(inputColumns(m_inputNames, defaultColumns(m_known, false, m_compared)))};
}

} // namespace

QList<Column> defaultColumns(const QList<Column> &known, bool nested, bool compared)
{
    QList<Column> columns = known;
    columns.removeIf([&](const Column &column) {
        return column.shown != Column::Shown::Always &&
               !(nested && column.shown == Column::Shown::WhenNested) &&
               !(compared && column.shown == Column::Shown::WhenCompared);
    });
    return columns;
}

qsizetype positionOf(const QList<Column> &columns, ColumnId id)
{
    const auto found =
        std::find_if(columns.begin(), columns.end(), [&](const Column &c) { return c.id == id; });
    Q_ASSERT(found != columns.end());
    return found - columns.begin();
}

const Column *columnNamed(const QList<Column> &columns, QStringView name, Qt::CaseSensitivity sensitivity)
{
    const auto found = std::find_if(columns.begin(), columns.end(), [&](const Column &column) {
        return column.name.compare(name, sensitivity) == 0;
    });
    return found == columns.end() ? nullptr : &*found;
}

QList<Column> inputColumns(const QStringList &names, const QList<Column> &defaults)
{
    QSet<QString> taken;
    for (const Column &column : defaults)
        taken.insert(column.name);
    const QSet<QString> own(names.begin(), names.end());
    QList<Column> columns;
    for (qsizetype i = 0; i < names.size(); ++i) {
        QString name = names[i];
        if (name.isEmpty())
            continue;
        // A name that many columns share would otherwise grow without bound.
        for (int tries = 0; taken.contains(name) || (tries > 0 && own.contains(name)); ++tries)
            name = QLatin1String("input_") + (tries == 8 ? QString::number(i + 1) + u'_' + names[i] : name);
        taken.insert(name);
        columns.append({ColumnId::Input, name, name, Column::Type::Text, 16,
                        [i](const Row &row) -> Value { return row.cells.value(i); }});
    }
    return columns;
}

Column renamedOnCollision(Column column, const QList<Column> &inputColumns)
{
    while (column.isOptional() && columnNamed(inputColumns, column.name, Qt::CaseInsensitive))
        column.name.prepend(QLatin1String("result_"));
    return column;
}

Column nestedColumn(const QList<Column> &input)
{
    const auto value = [input](const Row &row) -> Value {
        NamedCells cells;
        for (const Column &column : input)
            cells.append({column.name, toText(column.value(row))});
        return cells;
    };
    return {ColumnId::Other, QStringLiteral("columns"), {}, Column::Type::List, 0, value};
}

QList<Column> offeredColumns(const QList<Column> &known, const QStringList &inputNames)
{
    const QList<Column> defaults = defaultColumns(known, true);
    QList<Column> offered = defaults + inputColumns(inputNames, defaults);
    for (const Column &column : known) {
        if (column.isOptional())
            offered.append(renamedOnCollision(column, offered));
    }
    return offered;
}

Fallible<QList<Column>> chooseColumns(const QList<Column> &known, const QStringList &inputNames,
                                      ColumnSet set, const QStringList &chosen, bool compared)
{
    QStringList names;
    for (const QString &typed : chosen)
        names.append(typed.trimmed());
    const QList<Column> ours = withHeaderColumns(known, names);
    const ColumnSelection chooser(ours, inputNames, set, compared);
    const auto additions = std::count_if(names.cbegin(), names.cend(),
                                         [&](const QString &name) { return chooser.isAddition(name); });
    if (additions == names.size())
        return chooser.defaultsPlus(names);
    if (additions > 0)
        return Problem{Text::tr("Put + before every column to add it to the usual ones, or before none.")};
    return chooser.only(names);
}

} // namespace batchfetch
