#include "results/frozen_columns.h"

#include "common/widgets.h"
#include "results/column_header.h"

#include <QCoreApplication>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QWheelEvent>

namespace batchfetch::ui {

FrozenColumns::FrozenColumns(SortFilterModel &model, QTableView &table, ColumnHeader &header)
    : RowTable(model, new QHeaderView(Qt::Horizontal), &table), m_table(table), m_header(header)
{
    setAccessibleName(Text::tr("The first columns of the results"));
    RowTable::setSelectionModel(table.selectionModel());
    setFocusProxy(&table);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QTableView::activated, &table, &QTableView::activated);
    connect(table.verticalScrollBar(), &QScrollBar::valueChanged, verticalScrollBar(), &QScrollBar::setValue);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this] { verticalScrollBar()->setValue(m_table.verticalScrollBar()->value()); });

    QHeaderView *own = horizontalHeader();
    // Without sorting enabled, QTableView would select the column whose header is clicked.
    own->disconnect(SIGNAL(sectionPressed(int)));
    own->disconnect(SIGNAL(sectionEntered(int)));
    own->setSortIndicatorClearable(true);
    own->setSortIndicator(header.sortIndicatorSection(), header.sortIndicatorOrder());
    own->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(own, &QHeaderView::sortIndicatorChanged, &header, &QHeaderView::setSortIndicator);
    connect(&header, &QHeaderView::sortIndicatorChanged, own, &QHeaderView::setSortIndicator);
    connect(own, &QHeaderView::sectionResized, &header,
            [&header](int section, int /*before*/, int size) { header.resizeSection(section, size); });
    connect(own, &QHeaderView::customContextMenuRequested, &header, [own, &header](const QPoint &place) {
        QMenu menu;
        header.fillMenu(menu);
        menu.exec(own->mapToGlobal(place));
    });
}

void FrozenColumns::follow()
{
    QHeaderView *own = horizontalHeader();
    int width = 0;
    int position = 0;
    const QList<int> leading = m_header.leadingColumns();
    for (const int section : leading) {
        own->moveSection(own->visualIndex(section), position++);
        own->resizeSection(section, m_header.sectionSize(section));
        width += m_header.sectionSize(section);
    }
    own->setFixedHeight(m_header.height());
    setGeometry(m_header.x(), m_header.y(), width, m_header.height() + m_table.viewport()->height());
    setVisible(width > 0 && m_table.horizontalScrollBar()->value() > 0);
    verticalScrollBar()->setValue(m_table.verticalScrollBar()->value());
}

void FrozenColumns::paintEvent(QPaintEvent *event)
{
    RowTable::paintEvent(event);
    QPainter(viewport())
        .fillRect(width() - 1, 0, 1, height(), withAlpha(palette().color(QPalette::Text), 90));
}

void FrozenColumns::wheelEvent(QWheelEvent *event)
{
    QCoreApplication::sendEvent(m_table.viewport(), event);
}

} // namespace batchfetch::ui
