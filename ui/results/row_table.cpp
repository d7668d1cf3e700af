#include "results/row_table.h"

#include "base/url/web_url.h"
#include "common/widgets.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace batchfetch::ui {
namespace {

/// Makes the few rows that have changed stand out.
void markChange(QStyleOptionViewItem &option, const Row &row)
{
    const Change change = changeOf(row);
    if (change == Change::Same) {
        option.palette.setColor(QPalette::Text, mutedText(option.palette));
        return;
    }
    option.font.setBold(true);
    if (change == Change::Broke || change == Change::Fixed)
        option.palette.setColor(
            QPalette::Text,
            verdictColour(change == Change::Broke ? Verdict::Broken : Verdict::Ok, option.palette));
}

/// Makes redirected rows stand out, and shows only the part of the URL that is new.
void markFinalUrl(QStyleOptionViewItem &option, const Row &row)
{
    option.text = excerpt(shortFinalUrl(row), 500);
    if (!row.record || !leadsElsewhere(*row.record))
        option.palette.setColor(QPalette::Text, mutedText(option.palette));
    // A new host matters more than the end of its path.
    option.textElideMode = option.text.startsWith(u"→ /") ? Qt::ElideMiddle : Qt::ElideRight;
}

/// Both the host and the end of a URL identify it, so one that does not fit first loses its scheme.
void shortenUrl(QStyleOptionViewItem &option)
{
    option.textElideMode = Qt::ElideMiddle;
    if (startsWithHttp(option.text) &&
        option.fontMetrics.horizontalAdvance(option.text) + 8 > option.rect.width())
        option.text = option.text.section(u'/', 2);
}

/// Adds what depends on the palette: the icon and colour of a verdict, and the bars of the timeline.
class ResultDelegate : public QStyledItemDelegate {
public:
    ResultDelegate(const SortFilterModel &model, QObject *parent)
        : QStyledItemDelegate(parent), m_model(model)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override;

private:
    void paintTimeline(QPainter &painter, const QStyleOptionViewItem &option, int row) const;

    const SortFilterModel &m_model;
};

void ResultDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                           const QModelIndex &index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    if (m_model.results().table().columns[index.column()].id == ColumnId::Timeline) {
        painter->save();
        paintTimeline(*painter, option, m_model.mapToSource(index).row());
        painter->restore();
    }
}

void ResultDelegate::initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    const ResultTable &table = m_model.results().table();
    // The padding separates a number from the text in the next column.
    if (option->displayAlignment.testFlag(Qt::AlignRight))
        option->text += QLatin1String("  ");
    const ColumnId column = table.columns[index.column()].id;
    const int row = m_model.mapToSource(index).row();
    if (column == ColumnId::Change)
        markChange(*option, m_model.results().rowAt(row));
    if (column == ColumnId::FinalUrl)
        markFinalUrl(*option, m_model.results().rowAt(row));
    // Two full URLs would not fit, so the origin that they share is left out.
    const auto &record = m_model.results().rowAt(row).record;
    if (column == ColumnId::Message && record && record->cause == "expect-url" &&
        option->text.count(originOf(record->facts.finalUrl) + u'/') > 1)
        option->text.replace(originOf(record->facts.finalUrl) + u'/', QStringLiteral("/"));
    if (column == ColumnId::FoundAt)
        option->text = excerpt(shortFoundAt(m_model.results().rowAt(row)), 500);
    if (column == ColumnId::Url || column == ColumnId::FoundAt)
        shortenUrl(*option);
    if (column != ColumnId::Verdict)
        return;
    option->features |= QStyleOptionViewItem::HasDecoration;
    option->decorationSize = {16, 16};
    option->icon = record ? verdictIcon(record->judgement.verdict, option->palette)
                          : phaseIcon(table.rows.phase(row), option->palette);
    if (record)
        option->palette.setColor(QPalette::Text, verdictColour(record->judgement.verdict, option->palette));
}

void ResultDelegate::paintTimeline(QPainter &painter, const QStyleOptionViewItem &option, int row) const
{
    const ResultTable &table = m_model.results().table();
    const TimeAxis axis = m_model.results().timeAxis();
    const QRectF track = QRectF(option.rect).adjusted(4, 0, -6, 0);
    const auto x = [&](std::chrono::milliseconds time) {
        return track.left() +
               track.width() * std::min(1.0, double(time.count()) / double(axis.end().count()));
    };
    const auto drawBar = [&](std::chrono::milliseconds from, std::chrono::milliseconds to,
                             const QColor &colour) {
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(selected ? option.palette.color(QPalette::HighlightedText) : colour);
        painter.drawRoundedRect(QRectF(x(from), track.center().y() - 4, std::max(3.0, x(to) - x(from)), 8), 2,
                                2);
    };

    if (axis.deadline && *axis.deadline <= axis.end()) {
        painter.setPen(QPen(verdictColour(Verdict::Broken, option.palette), 1, Qt::DashLine));
        painter.drawLine(QLineF(x(*axis.deadline), track.top(), x(*axis.deadline), track.bottom()));
    }
    if (const auto &record = m_model.results().rowAt(row).record; record && record->facts.attempts > 0) {
        const FetchResult &result = record->facts;
        drawBar(result.startedAt, result.startedAt + result.duration,
                verdictColour(record->judgement.verdict, option.palette));
    } else if (table.rows.phase(row) == Phase::Running) {
        drawBar(table.rows.runningSince(row), axis.now, withAlpha(option.palette.color(QPalette::Text), 90));
    }
}

} // namespace

RowTable::RowTable(SortFilterModel &model, QHeaderView *header, QWidget *parent) : QTableView(parent)
{
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setTextElideMode(Qt::ElideRight);
    setHorizontalHeader(header);
    QTableView::setModel(&model);
    setItemDelegate(new ResultDelegate(model, this));
    setSelectionBehavior(SelectRows);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    connect(&model, &SortFilterModel::headerDataChanged, viewport(), qOverload<>(&QWidget::update));
}

void RowTable::dataChanged(const QModelIndex &first, const QModelIndex &last, const QList<int> &roles)
{
    if (last.row() - first.row() > maxRowsTracked)
        viewport()->update();
    else
        QTableView::dataChanged(first, last, roles);
}

} // namespace batchfetch::ui
