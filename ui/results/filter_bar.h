#pragma once

#include "results/arrangement.h"

#include <run/tally.h>

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace batchfetch::ui {

/// The verdict counts, each a button that filters by it, and a text filter.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(QWidget *parent = nullptr);

    [[nodiscard]] RowFilter filter() const;
    void clear();
    void showCounts(const Tally &tally, qsizetype rows);

Q_SIGNALS:
    void changed();

protected:
    void changeEvent(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QToolButton *addButton(const QString &name);
    void showAllVerdicts();
    void announce();
    void paintIcons();

    QToolButton *m_all = nullptr;
    QMap<Verdict, QToolButton *> m_buttons;
    QLineEdit *m_text;
};

} // namespace batchfetch::ui
