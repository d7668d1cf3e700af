#pragma once

#include <batchfetch/verdict.h>

#include <QListWidget>

#include <optional>

namespace batchfetch::ui {

struct Card {
    QString headline;
    QString detail{};
    /// Chooses the icon. A card without a verdict is a caption, and cannot be selected.
    std::optional<Verdict> verdict{};
    /// The text of a button below the detail, if the card has one.
    QString action{};
};

/// A list whose items have a bold headline above a few lines of plain text.
class CardList : public QListWidget {
    Q_OBJECT

public:
    explicit CardList(const QString &accessibleName);

    /// Updates the items in place, so that the scroll position is kept, and selects `selected` unless it is
    /// -1. It does not emit itemSelectionChanged().
    void setCards(const QList<Card> &cards, int selected);
    /// Returns -1 if no card is selected.
    [[nodiscard]] int selectedRow() const { return selectedIndexes().value(0).row(); }
    void setActionsEnabled(bool enabled);

Q_SIGNALS:
    void actionClicked(int row);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void setAction(int row, const QString &text);

    bool m_areActionsEnabled = true;
};

} // namespace batchfetch::ui
