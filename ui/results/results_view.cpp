#include "results/results_view.h"

#include "base/url/web_url.h"
#include "common/background.h"
#include "common/widgets.h"
#include "export/formats.h"
#include "results/column_header.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QCoreApplication>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QWheelEvent>

namespace batchfetch::ui {

/// An overlay that keeps a table's leading columns visible while it is scrolled sideways. It forwards the
/// user's actions to that table, which keeps the focus.
class FrozenColumns : public RowTable {
public:
    FrozenColumns(SortFilterModel &model, QTableView &table, ColumnHeader &header);

    /// Must be called when the table's size, columns or scroll position change.
    void follow();
    void scrollTo(const QModelIndex & /*index*/, ScrollHint /*hint*/) override {}

protected:
    void paintEvent(QPaintEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    QTableView &m_table;
    ColumnHeader &m_header;
};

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

ResultsView::ResultsView(SortFilterModel &model, QWidget *parent)
    : RowTable(model, new ColumnHeader(model.results()), parent), m_model(model),
      m_header(static_cast<ColumnHeader *>(horizontalHeader()))
{
    setAccessibleName(tr("Results"));
    setSortingEnabled(true);
    m_header->setColumnLayout({});

    connect(&model, &SortFilterModel::modelAboutToBeReset, this,
            [this] { delete std::exchange(m_frozen, nullptr); });
    connect(&model, &SortFilterModel::modelReset, this, [this] {
        m_header->setColumnLayout(m_header->columnLayout());
        restoreInputOrder();
        Q_EMIT selectionEdited();
    });
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &ResultsView::freezeColumns);
    connect(m_header, &ColumnHeader::columnLayoutChanged, this, &ResultsView::freezeColumns);
    connect(&model, &SortFilterModel::aboutToReorder, this, &ResultsView::dropLargeSelection);
    connect(&model, &SortFilterModel::layoutChanged, this, &ResultsView::selectionEdited);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &ResultsView::selectionEdited);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ResultsView::selectionEdited);
}

QList<qsizetype> ResultsView::selectionInInputOrder() const
{
    QList<int> selected = selectedRows();
    std::ranges::sort(selected);
    return {selected.cbegin(), selected.cend()};
}

QList<int> ResultsView::selectedRows() const
{
    QList<bool> selected(m_model.rowCount());
    const QItemSelection ranges = selectionModel()->selection();
    for (const QItemSelectionRange &range : ranges) {
        if (range.isValid())
            std::fill(selected.begin() + range.top(), selected.begin() + range.bottom() + 1, true);
    }
    QList<int> rows;
    for (qsizetype place = 0; place < selected.size(); ++place) {
        if (selected.at(place))
            rows.append(m_model.shownRows()[place]);
    }
    return rows;
}

int ResultsView::currentRow() const
{
    const QItemSelection ranges = selectionModel()->selection();
    if (ranges.isEmpty())
        return -1;
    return m_model
        .mapToSource(ranges.contains(currentIndex()) ? currentIndex() : QModelIndex(ranges.first().topLeft()))
        .row();
}

QList<Column> ResultsView::shownColumns() const
{
    const QList<int> positions = m_header->visibleColumns();
    QList<Column> columns;
    for (const int position : positions) {
        if (table().columns[position].id != ColumnId::Timeline)
            columns.append(table().columns[position]);
    }
    return columns;
}

int ResultsView::firstOwnColumn() const
{
    const QList<int> positions = m_header->visibleColumns();
    const auto found = std::ranges::find_if(
        positions, [&](int position) { return table().columns[position].id == ColumnId::Input; });
    return found == positions.end() ? -1 : *found;
}

void ResultsView::toggleOwnColumns()
{
    int start = m_header->sectionPosition(firstOwnColumn());
    const QList<int> leading = m_header->leadingColumns();
    for (const int column : leading)
        start -= columnWidth(column);
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() > 0 ? 0 : start);
}

void ResultsView::scrollTo(const QModelIndex &index, ScrollHint hint)
{
    const int sideways = horizontalScrollBar()->value();
    RowTable::scrollTo(index.siblingAtColumn(std::max(0, columnAt(0))), hint);
    horizontalScrollBar()->setValue(sideways);
}

bool ResultsView::selectNextOpenRow()
{
    int place = 0;
    for (const QItemSelectionRange &range : selectionModel()->selection())
        place = std::max(place, range.bottom() + 1);
    for (; place < m_model.rowCount(); ++place) {
        if (const RowDigest *digest = table().rows.lastDigest(m_model.shownRows()[place]);
            digest && digest->isOpen()) {
            selectionModel()->setCurrentIndex(m_model.index(place, m_header->visibleColumns().value(0)),
                                              QItemSelectionModel::ClearAndSelect |
                                                  QItemSelectionModel::Rows);
            return true;
        }
    }
    return false;
}

void ResultsView::paintEvent(QPaintEvent *event)
{
    QTableView::paintEvent(event);
    if (m_model.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(mutedText(palette()));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No row matches the filter."));
}

void ResultsView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy))
        copyRows();
    else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() +
                                        width() / (event->key() == Qt::Key_Left ? -6 : 6));
    else
        QTableView::keyPressEvent(event);
}

void ResultsView::contextMenuEvent(QContextMenuEvent *event)
{
    if (!selectionModel()->hasSelection())
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy"), QKeySequence::Copy, this, &ResultsView::copyRows);
    menu->addAction(tr("Copy &URL"), this, [this] { copy({table().column(ColumnId::Url)}); });
    menu->addAction(tr("Copy &Final URL"), this, [this] { copy({table().column(ColumnId::FinalUrl)}); });
    const QString url = linkTo(m_model.results().rowAt(currentRow()).fetchUrl);
    menu->addAction(tr("&Open in Browser"), this, [url] { openInBrowser(url); })->setEnabled(!url.isEmpty());
    menu->addSeparator();
    Q_EMIT menuOpening(menu);
    menu->addSeparator();
    menu->addAction(tr("Fetch A&gain"), this, &ResultsView::fetchAgainRequested)
        ->setEnabled(m_model.results().tally().total() == m_model.results().rowCount());
    menu->popup(event->globalPos());
}

void ResultsView::updateGeometries()
{
    RowTable::updateGeometries();
    freezeColumns();
}

void ResultsView::copy(const QList<Column> &columns)
{
    const QList<int> rows = selectedRows();
    if (rows.isEmpty())
        return;
    runInBackground(
        this, [all = table().rows, rows, columns] { return tabSeparated(all, rows, columns); },
        [this](const Fallible<QString> &text) {
            if (text)
                QGuiApplication::clipboard()->setText(*text);
            else
                Q_EMIT copyFailed(text.problem().message);
        });
}

void ResultsView::dropLargeSelection()
{
    if (selectedRows().size() > maxRowsTracked)
        selectionModel()->select(currentIndex(),
                                 QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void ResultsView::freezeColumns()
{
    if (!m_frozen && horizontalScrollBar()->value() > 0 && m_header->count() == table().columns.size())
        m_frozen = new FrozenColumns(m_model, *this, *m_header);
    if (m_frozen)
        m_frozen->follow();
}

} // namespace batchfetch::ui
