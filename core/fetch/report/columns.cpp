#include "fetch/report/columns.h"

#include "base/text.h"

#include <QSet>

#include <algorithm>

namespace batchfetch {
namespace {

struct AsText {
    QString operator()(std::monostate /*empty*/) const { return {}; }
    QString operator()(qint64 number) const { return QString::number(number); }
    QString operator()(bool flag) const { return flag ? QStringLiteral("true") : QStringLiteral("false"); }
    QString operator()(const QString &text) const { return text; }
    QString operator()(const QList<Redirect> &redirects) const
    {
        QStringList hops;
        for (const Redirect &redirect : redirects)
            hops.append(QString::number(redirect.status) + u' ' + redirect.url);
        return hops.join(u" > ");
    }
    QString operator()(const QList<Header> &headers) const
    {
        QStringList lines;
        for (const Header &header : headers)
            lines.append(printable(QString::fromUtf8(header.name + ": " + header.value)));
        return lines.join(u'\n');
    }
    // Flat formats are given the input's columns one by one instead.
    QString operator()(const NamedCells & /*cells*/) const { return {}; }
};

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

const Column *columnCalled(const QList<Column> &columns, QStringView name, Qt::CaseSensitivity sensitivity)
{
    const auto found = std::find_if(columns.begin(), columns.end(), [&](const Column &column) {
        return column.name.compare(name, sensitivity) == 0;
    });
    return found == columns.end() ? nullptr : &*found;
}

QList<Column> inputColumns(const QStringList &names, const QList<Column> &ours)
{
    QSet<QString> taken;
    for (const Column &column : ours)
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

Column yieldingName(Column ours, const QList<Column> &theirs)
{
    while (ours.isNewer() && columnCalled(theirs, ours.name, Qt::CaseInsensitive))
        ours.name.prepend(QLatin1String("result_"));
    return ours;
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

QString toText(const Value &value)
{
    return std::visit(AsText(), value);
}

} // namespace batchfetch
