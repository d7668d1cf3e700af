#include "export/column_choice.h"

namespace batchfetch {
namespace {

QList<Column> briefColumns(const QList<Column> &known)
{
    using enum ColumnId;
    QList<Column> columns;
    for (const ColumnId id : {Index, Verdict, Status, Duration, Url, Message})
        columns.append(known[positionOf(known, id)]);
    return columns;
}

/// Everything that can be asked for, under the name that asks for it. The names of 1.0 mean ours.
QList<Column> offeredColumns(const QList<Column> &known, const QStringList &inputNames)
{
    const QList<Column> original = defaultColumns(known, true);
    QList<Column> offered = original + inputColumns(inputNames, original);
    for (const Column &column : known) {
        if (column.shown == Column::Shown::OnRequest)
            offered.append(yieldingName(column, offered));
    }
    return offered;
}

Problem noSuchColumn(const QString &name, const QList<Column> &offered)
{
    QStringList names;
    for (const Column &column : offered)
        names.append(column.name);
    return {Text::tr("There is no column “%1” to write; choose from: %2.")
                .arg(excerpt(name), excerpt(names.join(u", "), 800))};
}

} // namespace

Fallible<QList<Column>> chooseColumns(const QList<Column> &known, const QStringList &inputNames,
                                      ColumnSet set, const QStringList &chosen)
{
    const bool nested = set == ColumnSet::Nested;
    // The user's columns yield their names to the default ones, and to others of ours that stand beside them.
    const auto usersBeside = [&](const QList<Column> &ours) {
        const QList<Column> usual = defaultColumns(known, false);
        return nested ? QList{nestedColumn(inputColumns(inputNames, usual))}
                      : inputColumns(inputNames, usual + ours);
    };
    if (chosen.isEmpty())
        return set == ColumnSet::Brief ? briefColumns(known)
                                       : defaultColumns(known, nested) + usersBeside({});

    const QList<Column> offered = offeredColumns(known, inputNames);
    QList<const Column *> found; // null for all of the user's
    QList<Column> ours;
    for (const QString &typed : chosen) {
        const QString name = typed.trimmed();
        const Column *exact = columnCalled(offered, name, Qt::CaseSensitive);
        const Column *column = exact ? exact : columnCalled(offered, name, Qt::CaseInsensitive);
        if (!column && (name != u"columns" || (!nested && inputNames.isEmpty())))
            return noSuchColumn(name, offered);
        found.append(column);
        if (column && column->id != ColumnId::Input)
            ours.append(*column);
    }
    QList<Column> columns;
    for (const Column *column : std::as_const(found))
        columns += column ? QList{*column} : usersBeside(ours);
    return columns;
}

} // namespace batchfetch
