#include "export/columns.h"

#include <QSet>

#include <algorithm>

namespace batchfetch {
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

const Column *columnCalled(const QList<Column> &columns, QStringView name, Qt::CaseSensitivity sensitivity)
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

Column yieldingName(Column column, const QList<Column> &inputColumns)
{
    while (column.isOptional() && columnCalled(inputColumns, column.name, Qt::CaseInsensitive))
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

} // namespace batchfetch
