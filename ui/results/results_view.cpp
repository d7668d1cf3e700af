#include "results/results_view.h"

#include "common/background.h"
#include "common/look.h"
#include "results/column_header.h"
#include "results/result_delegate.h"

#include <run/export.h>

#include <run/process.h>

#include <QClipboard>
#include <QContextMenuEvent>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>

namespace batchfetch::ui {
namespace {

// Qt tracks a selection through a sort row by row, and measures a change cell by cell.
constexpr int mostRowsTracked = 500;

} // namespace

ResultsView::ResultsView(ArrangedModel &model, QWidget *parent)
    : QTableView(parent), m_model(model), m_header(new ColumnHeader(model.results()))
{
    setAccessibleName(tr("Results"));
    setHorizontalHeader(m_header);
    QTableView::setModel(&model);
    setItemDelegate(new ResultDelegate(model, this));
    setSelectionBehavior(SelectRows);
    setSortingEnabled(true);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_header->setColumnLayout({});

    connect(&model, &ArrangedModel::modelReset, this, [this] {
        m_header->setColumnLayout(m_header->columnLayout());
        setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
        restoreInputOrder();
        Q_EMIT selectionEdited();
    });
    connect(&model, &ArrangedModel::aboutToRearrange, this, &ResultsView::dropLargeSelection);
    connect(&model, &ArrangedModel::layoutChanged, this, &ResultsView::selectionEdited);
    connect(&model, &ArrangedModel::headerDataChanged, viewport(), qOverload<>(&QWidget::update));
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &ResultsView::selectionEdited);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ResultsView::selectionEdited);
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

QStringList ResultsView::furtherColumns() const
{
    QStringList names;
    const QList<int> positions = m_header->visibleColumns();
    for (const int position : positions) {
        if (const Column &column = table().columns[position]; column.shown == Column::Shown::OnRequest)
            names.append(u'+' + column.name);
    }
    return names;
}

void ResultsView::copyRows()
{
    const QList<int> positions = m_header->visibleColumns();
    QList<Column> columns;
    for (const int position : positions) {
        if (table().columns[position].id != ColumnId::Timeline)
            columns.append(table().columns[position]);
    }
    copy(columns);
}

void ResultsView::copyUrls()
{
    copy({table().column(ColumnId::Url)});
}

void ResultsView::openUrl() const
{
    if (const QUrl url = currentUrl(); !url.isEmpty())
        withUsersEnvironment([&] { QDesktopServices::openUrl(url); });
}

void ResultsView::paintEvent(QPaintEvent *event)
{
    QTableView::paintEvent(event);
    if (m_model.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(withAlpha(palette().color(QPalette::Text), 160));
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     m_model.results().rowCount() > 0
                         ? tr("No row matches the filter.")
                         : tr("Paste URLs above and press Fetch (Ctrl+Return).\nEach gets a row here, in the "
                              "same order."));
}

void ResultsView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy))
        copyRows();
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
    menu->addAction(tr("Copy &URL"), this, &ResultsView::copyUrls);
    menu->addAction(tr("Copy &Final URL"), this, [this] { copy({table().column(ColumnId::FinalUrl)}); });
    menu->addAction(tr("&Open in Browser"), this, &ResultsView::openUrl)->setEnabled(!currentUrl().isEmpty());
    menu->addSeparator();
    menu->addAction(tr("Fetch &Again"), this, &ResultsView::fetchAgainRequested)
        ->setEnabled(m_model.results().tally().total() == m_model.results().rowCount());
    menu->popup(event->globalPos());
}

void ResultsView::dataChanged(const QModelIndex &first, const QModelIndex &last, const QList<int> &roles)
{
    if (last.row() - first.row() > mostRowsTracked)
        viewport()->update();
    else
        QTableView::dataChanged(first, last, roles);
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

QUrl ResultsView::currentUrl() const
{
    return currentRow() < 0 ? QUrl() : QUrl(table().rows.plan(currentRow()).url);
}

void ResultsView::dropLargeSelection()
{
    if (selectedRows().size() > mostRowsTracked)
        selectionModel()->select(currentIndex(),
                                 QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

} // namespace batchfetch::ui
