#pragma once

#include "results/sort_filter_model.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QToolButton;

namespace batchfetch::ui {

/// Has a text filter, and a filter button with a count for each verdict and change.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(QWidget *parent = nullptr);

    [[nodiscard]] RowFilter filter() const;
    void clear();
    void focusTextFilter();
    /// Filters by a group of the summary. This clears the verdict and change buttons, and they clear the
    /// group.
    void chooseGroup(RowGroup group);
    void showCounts(const RunRows &rows, qsizetype shown);
    /// Inserts a widget before the text filter.
    void addTool(QWidget *tool);

Q_SIGNALS:
    void changed();

protected:
    void changeEvent(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QToolButton *addButton(QBoxLayout &row, const QString &name);
    void buildChanges();
    void onFilterEdited();
    void updateIcons();

    QBoxLayout *m_firstRow;
    QToolButton *m_all = nullptr;
    QMap<Verdict, QToolButton *> m_verdicts;
    QWidget *m_secondRow;
    QLabel *m_comparedWith;
    QMap<Change, QToolButton *> m_changes;
    QLabel *m_remarks;
    QLabel *m_shown;
    QLineEdit *m_text;
    RowGroup m_group;
};

} // namespace batchfetch::ui
