#include "results/column_header.h"

#include "common/look.h"

#include <QContextMenuEvent>
#include <QMenu>

#include <algorithm>

namespace batchfetch::ui {

ColumnHeader::ColumnHeader(const ResultsModel &results, QWidget *parent)
    : QHeaderView(Qt::Horizontal, parent), m_results(results)
{
    setAccessibleName(tr("Columns"));
    setSectionsMovable(true);
    setSectionsClickable(true);
    setSortIndicatorClearable(true);
    setSortIndicator(-1, Qt::AscendingOrder);
    setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    setTextElideMode(Qt::ElideRight);
    connect(this, &QHeaderView::sectionMoved, this, &ColumnHeader::remember);
    connect(this, &QHeaderView::sectionResized, this, &ColumnHeader::remember);
    // A reset resizes sections, which is no choice of the user's.
    connect(&results, &ResultsModel::modelAboutToBeReset, this, [this] { m_applying = true; });
}

void ColumnHeader::setColumnLayout(QList<ColumnLayout> layout)
{
    m_layout = std::move(layout);
    m_applying = true;
    QHash<QString, int> unplaced;
    for (int column = 0; column < count(); ++column)
        unplaced.insert(m_results.table().columns[column].name, column);
    int position = 0;
    const QList<ColumnLayout> wanted = withChange(m_layout + defaultLayout());
    for (const ColumnLayout &column : wanted) {
        if (!unplaced.contains(column.name))
            continue;
        const int section = unplaced.take(column.name);
        moveSection(visualIndex(section), position++);
        resizeSection(section,
                      std::max(column.width, m_results.table().columns[section].id == ColumnId::Index
                                                 ? widthOf(QString::number(m_results.rowCount()).size() + 1)
                                                 : minimumSectionSize()));
        setSectionHidden(section, column.hidden);
    }
    m_applying = false;
}

QList<int> ColumnHeader::visibleColumns() const
{
    QList<int> columns;
    for (int position = 0; position < count(); ++position) {
        if (!isSectionHidden(logicalIndex(position)))
            columns.append(logicalIndex(position));
    }
    return columns;
}

void ColumnHeader::fillMenu(QMenu &menu)
{
    const bool lastOneShown = count() - hiddenSectionCount() == 1;
    for (int position = 0; position < count(); ++position) {
        const int section = logicalIndex(position);
        QAction *entry = menu.addAction(withoutMnemonics(m_results.table().columns[section].heading), this,
                                        [this, section](bool shown) {
                                            setSectionHidden(section, !shown);
                                            remember();
                                        });
        entry->setCheckable(true);
        entry->setChecked(!isSectionHidden(section));
        entry->setEnabled(!lastOneShown || !entry->isChecked());
    }
    menu.addSeparator();
    menu.addAction(tr("&Reset Columns"), this, [this] {
        setColumnLayout({});
        Q_EMIT columnLayoutChanged();
    });
}

void ColumnHeader::contextMenuEvent(QContextMenuEvent *event)
{
    QMenu menu;
    fillMenu(menu);
    menu.exec(event->globalPos());
}

int ColumnHeader::widthOf(qsizetype digits) const
{
    return fontMetrics().horizontalAdvance(u'0') * static_cast<int>(digits) + 14;
}

/// Fits the first rows, within bounds that leave the message in view.
int ColumnHeader::urlWidth() const
{
    int widest = widthOf(m_results.rowCount() == 0 ? 36 : 20);
    for (int row = 0; row < std::min(100, m_results.rowCount()); ++row) {
        const QString url =
            m_results.index(row, m_results.table().positionOf(ColumnId::Url)).data().toString();
        widest = std::max(widest, fontMetrics().horizontalAdvance(url) + widthOf(1));
    }
    return std::min(widest, widthOf(46));
}

QList<ColumnLayout> ColumnHeader::defaultLayout() const
{
    const ResultTable &table = m_results.table();
    const auto shown = [&](ColumnId id, int width) { return ColumnLayout{table.column(id).name, width}; };
    QList<ColumnLayout> layout{
        shown(ColumnId::Index, widthOf(4)),      shown(ColumnId::Verdict, widthOf(13)),
        shown(ColumnId::Status, widthOf(6)),     shown(ColumnId::Url, urlWidth()),
        shown(ColumnId::PageTitle, widthOf(20)), shown(ColumnId::Timeline, widthOf(13)),
        shown(ColumnId::Duration, widthOf(9)),   shown(ColumnId::Message, widthOf(66)),
        shown(ColumnId::FinalUrl, widthOf(36)),
    };
    for (const Column &column : table.columns) {
        const qsizetype digits = std::max<qsizetype>(column.width, column.heading.size());
        layout.append({column.name, widthOf(std::min<qsizetype>(digits, 36)), column.id != ColumnId::Input});
    }
    return layout;
}

/// That column comes and goes with the run. Where the user has not placed it, it stands beside the verdict.
QList<ColumnLayout> ColumnHeader::withChange(QList<ColumnLayout> layout) const
{
    const ResultTable &table = m_results.table();
    if (!table.rows.isCompared())
        return layout;
    const auto placeIn = [&](const QList<ColumnLayout> &columns, ColumnId id) {
        const auto isIt = [&](const ColumnLayout &column) { return column.name == table.column(id).name; };
        return std::find_if(columns.begin(), columns.end(), isIt) - columns.begin();
    };
    if (placeIn(m_layout, ColumnId::Change) == m_layout.size())
        layout.insert(placeIn(layout, ColumnId::Verdict) + 1,
                      {table.column(ColumnId::Change).name, widthOf(8)});
    return layout;
}

void ColumnHeader::remember()
{
    if (m_applying)
        return;
    // A hidden section has no size of its own to ask for.
    QHash<QString, int> widths;
    const QList<ColumnLayout> known = defaultLayout() + m_layout;
    for (const ColumnLayout &column : known)
        widths.insert(column.name, column.width);
    m_layout.clear();
    for (int position = 0; position < count(); ++position) {
        const int section = logicalIndex(position);
        const QString &name = m_results.table().columns[section].name;
        m_layout.append({name, sectionSize(section) > 0 ? sectionSize(section) : widths.value(name),
                         isSectionHidden(section)});
    }
    Q_EMIT columnLayoutChanged();
}

} // namespace batchfetch::ui
