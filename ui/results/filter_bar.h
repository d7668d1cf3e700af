#pragma once

#include "results/arrangement.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QToolButton;

namespace batchfetch::ui {

/// The counts of verdicts and of changes, each a button that filters by it, and a text filter.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(QWidget *parent = nullptr);

    [[nodiscard]] RowFilter filter() const;
    void clear();
    void goToText();
    /// It takes the place of any verdicts and changes, as they take its place.
    void chooseGroup(RowGroup group);
    void showCounts(const RunRows &rows, qsizetype shown);
    /// Puts a widget before the text filter.
    void addTool(QWidget *tool);

Q_SIGNALS:
    void changed();

protected:
    void changeEvent(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QToolButton *addButton(QBoxLayout &row, const QString &name);
    void buildChanges();
    void announce();
    void paintIcons();

    QBoxLayout *m_firstRow;
    QToolButton *m_all = nullptr;
    QMap<Verdict, QToolButton *> m_verdicts;
    QWidget *m_secondRow;
    QLabel *m_comparedWith;
    QMap<Change, QToolButton *> m_changes;
    QLabel *m_departed;
    QLabel *m_shown;
    QLineEdit *m_text;
    RowGroup m_group;
};

} // namespace batchfetch::ui
