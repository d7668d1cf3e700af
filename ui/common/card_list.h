#pragma once

#include <QListView>

namespace batchfetch::ui {

/// A list whose items have a bold headline, and under it a few lines of plain text. One that cannot be
/// selected is a caption.
class CardList : public QListView {
public:
    /// A screen reader reads it too.
    static constexpr int detailRole = Qt::AccessibleDescriptionRole;
    /// The Verdict whose icon stands before the headline, as a number. May be left out.
    static constexpr int verdictRole = Qt::UserRole;

    CardList(const QString &accessibleName, QAbstractItemModel &model);

    /// -1 for none.
    [[nodiscard]] int selectedRow() const;
    void selectRow(int row);

protected:
    void resizeEvent(QResizeEvent *event) override;
};

} // namespace batchfetch::ui
