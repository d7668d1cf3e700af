#include "common/card_list.h"

#include "common/widgets.h"

#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QStyledItemDelegate>

namespace batchfetch::ui {
namespace {

/// Screen readers read this role too.
constexpr int detailRole = Qt::AccessibleDescriptionRole;
constexpr int verdictRole = Qt::UserRole;
constexpr int cardMargin = 6;
constexpr int cardIconWidth = 22;
constexpr int cardTextFlags = Qt::TextWordWrap | Qt::AlignTop;

/// Returns the text with a no-break space between a number and its noun.
QString cardText(const QModelIndex &index, int role)
{
    static const QRegularExpression afterNumber(QStringLiteral(R"((?<=\d) (?=\pL))"));
    return index.data(role).toString().replace(afterNumber, QString(QChar(QChar::Nbsp)));
}

class CardDelegate : public QStyledItemDelegate {
public:
    explicit CardDelegate(QListView *view) : QStyledItemDelegate(view), m_view(*view) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem & /*option*/,
                                 const QModelIndex &index) const override
    {
        const Geometry card = layOut(index);
        return {m_view.viewport()->width(), card.action.bottom() + cardMargin};
    }
    void updateEditorGeometry(QWidget *button, const QStyleOptionViewItem &option,
                              const QModelIndex &index) const override
    {
        button->setGeometry(layOut(index).action.translated(option.rect.topLeft()));
    }

private:
    struct Geometry {
        QFont headlineFont;
        QRect headline;
        QRect detail;
        QRect action{};
        /// A long host name has no spaces to wrap at, and needs other flags.
        int headlineFlags = cardTextFlags;
    };

    [[nodiscard]] Geometry layOut(const QModelIndex &index) const;

    const QListView &m_view;
};

CardDelegate::Geometry CardDelegate::layOut(const QModelIndex &index) const
{
    const int left = cardMargin + (index.data(verdictRole).isValid() ? cardIconWidth : 0);
    const int width = std::max(40, m_view.viewport()->width() - left - cardMargin);
    const auto measure = [&](const QFont &font, int role, int flags) {
        const QString text = cardText(index, role);
        return text.isEmpty() ? QSize(0, 0)
                              : QFontMetrics(font).boundingRect({0, 0, width, 0}, flags, text).size();
    };
    Geometry card{m_view.font(), {}, {}};
    card.headlineFont.setBold(true);
    if (measure(card.headlineFont, Qt::DisplayRole, cardTextFlags).width() > width)
        card.headlineFlags = Qt::TextWrapAnywhere | Qt::AlignTop;
    card.headline = {left, cardMargin, width,
                     measure(card.headlineFont, Qt::DisplayRole, card.headlineFlags).height()};
    card.detail = {left, card.headline.bottom() + 2, width,
                   measure(m_view.font(), detailRole, cardTextFlags).height()};
    const QWidget *button = m_view.indexWidget(index);
    card.action = {QPoint(left, card.detail.bottom() + (button ? 5 : 1)),
                   button ? button->sizeHint() : QSize(0, 0)};
    return card;
}

void CardDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                         const QModelIndex &index) const
{
    const QPalette &palette = m_view.palette();
    const Geometry card = layOut(index);
    const bool isCaption = !index.flags().testFlag(Qt::ItemIsSelectable);
    const QColor accent = palette.color(QPalette::Active, QPalette::Highlight);
    painter->save();
    // The selection is only a tint, so that the icons and the muted text stay readable.
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, withAlpha(accent, 60));
        painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), accent);
    } else if (option.state.testFlag(QStyle::State_MouseOver) && !isCaption) {
        painter->fillRect(option.rect, withAlpha(accent, 25));
    }
    if (option.state.testFlag(QStyle::State_HasFocus)) {
        painter->setPen(accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }
    painter->translate(option.rect.topLeft());
    if (const QVariant verdict = index.data(verdictRole); verdict.isValid())
        verdictIcon(static_cast<Verdict>(verdict.toInt()), palette)
            .paint(painter, cardMargin + 1, cardMargin, 16, 16);
    painter->setFont(card.headlineFont);
    painter->setPen(isCaption ? mutedText(palette) : palette.color(QPalette::Text));
    painter->drawText(card.headline, card.headlineFlags, cardText(index, Qt::DisplayRole));
    painter->setFont(m_view.font());
    painter->setPen(mutedText(palette));
    painter->drawText(card.detail, cardTextFlags, cardText(index, detailRole));
    painter->restore();
}

} // namespace

CardList::CardList(const QString &accessibleName)
{
    setAccessibleName(accessibleName);
    setItemDelegate(new CardDelegate(this));
    setFrameShape(NoFrame);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(model(), &QAbstractItemModel::dataChanged, this, &CardList::scheduleDelayedItemsLayout);
}

/// The texts must be wrapped again whenever the width changes, as when a scroll bar appears.
void CardList::resizeEvent(QResizeEvent *event)
{
    QListWidget::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        scheduleDelayedItemsLayout();
}

void CardList::setCards(const QList<Card> &cards, int selected)
{
    const QSignalBlocker blocker(this);
    while (count() > cards.size())
        delete takeItem(count() - 1);
    for (int row = 0; row < cards.size(); ++row) {
        if (row == count())
            addItem(QString());
        const Card &card = cards.at(row);
        item(row)->setText(card.headline);
        item(row)->setData(detailRole, card.detail);
        item(row)->setData(verdictRole, card.verdict ? static_cast<int>(*card.verdict) : QVariant());
        item(row)->setFlags(card.verdict ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags);
        setAction(row, card.action);
    }
    if (selected < 0)
        clearSelection();
    else if (selected != selectedRow())
        setCurrentIndex(model()->index(selected, 0));
}

void CardList::setAction(int row, const QString &text)
{
    const auto *old = qobject_cast<QPushButton *>(itemWidget(item(row)));
    if (text == (old ? old->text() : QString()))
        return;
    QPushButton *button = text.isEmpty() ? nullptr : pushButton(text);
    if (button) {
        // A button that took the focus would select its card. The keyboard has the menus instead.
        button->setFocusPolicy(Qt::NoFocus);
        button->setEnabled(m_areActionsEnabled);
        connect(button, &QPushButton::clicked, this, [this, row] { Q_EMIT actionClicked(row); });
    }
    setItemWidget(item(row), button);
    scheduleDelayedItemsLayout();
}

void CardList::setActionsEnabled(bool enabled)
{
    m_areActionsEnabled = enabled;
    for (int row = 0; row < count(); ++row) {
        if (QWidget *button = itemWidget(item(row)))
            button->setEnabled(enabled);
    }
}

} // namespace batchfetch::ui
