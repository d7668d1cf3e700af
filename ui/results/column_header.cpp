#include "results/column_header.h"

#include "common/widgets.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QScopedValueRollback>

#include <algorithm>
#include <numeric>

namespace batchfetch::ui {

ColumnHeader::ColumnHeader(const ResultsModel &results, QWidget *parent)
    : QHeaderView(Qt::Horizontal, parent), m_results(results)
{
    setAccessibleName(tr("Columns"));
    setSectionsMovable(true);
    setSortIndicatorClearable(true);
    setSortIndicator(-1, Qt::AscendingOrder);
    connect(this, &QHeaderView::sectionMoved, this, [this] { storeLayout(); });
    connect(this, &QHeaderView::sectionResized, this, &ColumnHeader::storeLayout);
    // A reset resizes sections, which must not be stored as the user's choice.
    connect(&results, &ResultsModel::modelAboutToBeReset, this, [this] { m_applying = true; });
    connect(&results, &ResultsModel::rowsInserted, this, [this] {
        const QScopedValueRollback applying(m_applying, true);
        const int section = m_results.table().positionOf(ColumnId::Index);
        resizeSection(section, std::max(sectionSize(section), widthOfIndexes()));
    });
    connect(&results, &ResultsModel::dataChanged, this, [this] {
        const RunRows &rows = m_results.table().rows;
        if (rows.tally().total() < rows.count() || rows.elapsed() == m_measuredAt)
            return;
        measureContent();
        fitToView();
    });
}

void ColumnHeader::setColumnLayout(QList<ColumnLayout> layout)
{
    m_layout = std::move(layout);
    m_applying = true;
    QHash<QString, int> unplaced;
    for (int column = 0; column < count(); ++column)
        unplaced.insert(m_results.table().columns[column].name, column);
    // A move takes time proportional to the number of columns. Once the result columns are at the end, the
    // user's columns, of which there may be thousands, need no moves.
    for (int column = 0; column < count() && columns()[column].id != ColumnId::Input; ++column)
        moveSection(visualIndex(column), count() - 1);
    int position = 0;
    const QList<ColumnLayout> wanted = withColumnsOfRun(m_layout + defaultLayout());
    for (const ColumnLayout &column : wanted) {
        if (!unplaced.contains(column.name))
            continue;
        const int section = unplaced.take(column.name);
        moveSection(visualIndex(section), position++);
        resizeSection(section, std::max(column.width > 0 ? column.width : defaultWidth(columns()[section]),
                                        columns()[section].id == ColumnId::Index ? widthOfIndexes()
                                                                                 : minimumSectionSize()));
        setSectionHidden(section, column.hidden);
    }
    measureContent();
    m_applying = false;
    fitToView();
}

QList<int> ColumnHeader::visibleColumns() const
{
    QList<int> visible;
    for (int position = 0; position < count(); ++position) {
        if (!isSectionHidden(logicalIndex(position)))
            visible.append(logicalIndex(position));
    }
    return visible;
}

QList<int> ColumnHeader::leadingColumns() const
{
    QList<int> leading = visibleColumns();
    while (!leading.isEmpty() && columns()[leading.last()].id != ColumnId::Verdict &&
           columns()[leading.last()].id != ColumnId::Url)
        leading.removeLast();
    const int end = leading.isEmpty() ? 0 : sectionPosition(leading.last()) + sectionSize(leading.last());
    return end * 4 > width() * 3 ? QList<int>() : leading;
}

void ColumnHeader::fillMenu(QMenu &menu)
{
    const bool lastOneShown = count() - hiddenSectionCount() == 1;
    for (int position = 0; position < count(); ++position) {
        const int section = logicalIndex(position);
        QAction *entry = menu.addAction(withoutMnemonics(m_results.table().columns[section].heading), this,
                                        [this, section](bool shown) {
                                            m_applying = true;
                                            setSectionHidden(section, !shown);
                                            m_applying = false;
                                            storeLayout();
                                            fitToView();
                                        });
        entry->setCheckable(true);
        entry->setChecked(!isSectionHidden(section));
        entry->setEnabled(!lastOneShown || !entry->isChecked());
    }
    menu.addSeparator();
    menu.addAction(tr("&Add a Column from the Pages…"), this, &ColumnHeader::valueColumnRequested);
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

void ColumnHeader::resizeEvent(QResizeEvent *event)
{
    QHeaderView::resizeEvent(event);
    fitToView();
}

int ColumnHeader::widthOf(qsizetype digits) const
{
    return fontMetrics().horizontalAdvance(u'0') * static_cast<int>(digits) + 14;
}

int ColumnHeader::widthOfIndexes() const
{
    return widthOf(QString::number(m_results.rowCount()).size() + 1);
}

/// Measures the first rows, and the first ones that were redirected or did not pass.
void ColumnHeader::measureContent()
{
    using enum ColumnId;
    constexpr qsizetype sampled = 50;
    const ResultTable &table = m_results.table();
    const RunRows &rows = table.rows;
    const bool isDone = rows.tally().total() == rows.count();
    m_measuredAt = isDone ? rows.elapsed() : std::chrono::milliseconds(-1);
    // Until the results are in, there is room for some.
    m_needed.clear();
    for (const auto &[id, digits] :
         {std::pair(Url, isDone || !rows.info().layout.linkRules.findsLinks() ? 16 : 50),
          std::pair(Status, isDone ? 6 : 10), std::pair(FinalUrl, isDone ? 9 : 24),
          std::pair(Message, isDone ? 9 : 60)})
        m_needed.insert(table.positionOf(id), widthOf(digits));
    if (!table.column(FoundAt).isOptional())
        m_needed.insert(table.positionOf(FoundAt), widthOf(16));
    // The user's own columns come last. There may be thousands, of which only the first few can fit.
    for (int section = table.positionOf(Timeline) + 1; section < count() && m_needed.size() < 12; ++section)
        m_needed.insert(section, widthOf(std::min<qsizetype>(columns()[section].heading.size() + 1, 16)));
    QList<qsizetype> indexes(std::min(rows.count(), 2 * sampled));
    std::iota(indexes.begin(), indexes.end(), 0);
    if (isDone)
        indexes +=
            rows.indexesWhere([](auto verdict) { return verdict == Verdict::Redirected; }).mid(0, sampled) +
            rows.indexesWhere(needsAttention).mid(0, sampled);
    // If the rows cannot be read, the table says so, and the widths above will do.
    std::ignore = rows.forEach(indexes, [&](const Row &row) {
        for (auto needed = m_needed.begin(); needed != m_needed.end(); ++needed) {
            const Column &column = columns()[needed.key()];
            const QString text = column.id == FinalUrl  ? shortFinalUrl(row)
                                 : column.id == FoundAt ? shortFoundAt(row)
                                                        : table.text(row, column);
            *needed = std::max(*needed, fontMetrics().horizontalAdvance(text.left(120)) +
                                            widthOf(column.id == Status ? 1 : 0));
        }
        return true;
    });
}

int ColumnHeader::defaultWidth(const Column &column) const
{
    switch (column.id) {
    case ColumnId::Index: return widthOf(2);
    case ColumnId::Verdict: return widthOf(12);
    case ColumnId::Change: return widthOf(11);
    case ColumnId::Status: return widthOf(6);
    case ColumnId::PageTitle: return widthOf(24);
    case ColumnId::Timeline: return widthOf(13);
    default:
        return widthOf(std::min<qsizetype>(std::max<qsizetype>(column.width, column.heading.size()), 36));
    }
}

QHash<QString, int> ColumnHeader::chosenWidths() const
{
    QHash<QString, int> widths;
    for (const ColumnLayout &column : m_layout)
        widths.insert(column.name, column.width);
    return widths;
}

QList<ColumnLayout> ColumnHeader::defaultLayout() const
{
    using enum ColumnId;
    const ResultTable &table = m_results.table();
    QList<ColumnLayout> layout;
    // The columns about links take the room of the timeline.
    const bool followsLinks = table.rows.info().layout.linkRules.findsLinks();
    for (const ColumnId id :
         {Index, Verdict, Url, Status, FoundAt, LinkCount, FinalUrl, Message, Input, Timeline}) {
        for (const Column &column : table.columns) {
            if (column.id == id && !column.isOptional() && !(id == Timeline && followsLinks))
                layout.append({column.name});
        }
    }
    for (const Column &column : table.columns)
        layout.append({.name = column.name, .hidden = true});
    return layout;
}

/// Divides the view's width so that all columns up to the message fit, and the others too if they are few.
/// Widths that the user has set are kept.
void ColumnHeader::fitToView()
{
    if (m_applying || count() != columns().size())
        return;
    const QScopedValueRollback applying(m_applying, true);
    const QHash<QString, int> chosen = chosenWidths();
    QList<int> flexible;
    int room = width();
    int trailing = 0;
    int readable = 0;
    for (const int section : visibleColumns()) {
        const ColumnId id = columns()[section].id;
        const bool isLong = id == ColumnId::Url || id == ColumnId::FoundAt || id == ColumnId::FinalUrl ||
                            id == ColumnId::Message;
        const bool isFree = m_needed.contains(section) && chosen.value(columns()[section].name) == 0;
        if (isFree && !isLong)
            resizeSection(section,
                          std::min(m_needed.value(section), widthOf(id == ColumnId::Status ? 16 : 24)));
        if (isFree && isLong) {
            flexible.append(section);
            readable += std::min(m_needed.value(section), widthOf(id == ColumnId::Url ? 36 : 22));
        } else {
            trailing += sectionSize(section);
        }
        if (isLong)
            room -= std::exchange(trailing, 0);
    }
    const bool fitsAll = trailing * 6 <= width() || readable + trailing <= room;
    // Otherwise the URL is frozen while the user scrolls, and must leave room for the rest.
    shareWidth(flexible, fitsAll ? room - trailing : room, fitsAll ? width() : width() * 2 / 5);
}

/// Each column gets what it needs or else its share, and the last one also gets what is left over.
void ColumnHeader::shareWidth(QList<int> sections, int room, int widest)
{
    const int last = sections.isEmpty() ? -1 : sections.last();
    const auto weightOf = [&](int section) { return columns()[section].id == ColumnId::Url ? 4 : 3; };
    const auto needOf = [&](int section) { return std::min(widest, m_needed.value(section)); };
    std::ranges::sort(sections, {}, [&](int section) { return needOf(section) / weightOf(section); });
    int weights = 0;
    for (const int section : std::as_const(sections))
        weights += weightOf(section);
    for (const int section : std::as_const(sections)) {
        const int share = room * weightOf(section) / weights;
        weights -= weightOf(section);
        resizeSection(section, std::min(needOf(section), std::max(share, widthOf(5LL * weightOf(section)))));
        room -= sectionSize(section);
    }
    if (last >= 0 && room > 0)
        resizeSection(last, sectionSize(last) + room);
}

/// Only some runs have the change column and columns of values. Unless the user has moved them, the one
/// follows the verdict and the others follow the status.
QList<ColumnLayout> ColumnHeader::withColumnsOfRun(QList<ColumnLayout> layout) const
{
    const auto placeIn = [](const QList<ColumnLayout> &among, const QString &name) {
        return std::ranges::find(among, name, &ColumnLayout::name) - among.begin();
    };
    qsizetype valueColumns = 0;
    for (const Column &column : columns()) {
        const bool isChange = column.id == ColumnId::Change;
        if ((!isChange && column.id != ColumnId::Extracted) ||
            placeIn(m_layout, column.name) < m_layout.size())
            continue;
        const Column &before = m_results.table().column(isChange ? ColumnId::Verdict : ColumnId::Status);
        layout.insert(placeIn(layout, before.name) + (isChange ? 1 : ++valueColumns), {column.name});
    }
    return layout;
}

void ColumnHeader::storeLayout(int resizedSection)
{
    if (m_applying)
        return;
    const QHash<QString, int> widths = chosenWidths();
    m_layout.clear();
    for (int position = 0; position < count(); ++position) {
        const int section = logicalIndex(position);
        const QString &name = columns()[section].name;
        m_layout.append({name, section == resizedSection ? sectionSize(section) : widths.value(name),
                         isSectionHidden(section)});
    }
    Q_EMIT columnLayoutChanged();
}

} // namespace batchfetch::ui
