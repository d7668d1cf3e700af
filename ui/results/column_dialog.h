#pragma once

#include "results/results_model.h"

#include <QDialog>

class QListWidget;

namespace batchfetch::ui {

/// Asks which columns to export.
class ColumnDialog : public QDialog {
    Q_OBJECT

public:
    /// `shown` are the columns in the table. `earlier` is the last choice(), or empty.
    ColumnDialog(const ResultTable &table, const QList<Column> &shown, const QStringList &earlier,
                 QWidget *parent);

    /// Returns the names of the checked columns, or an empty list if they are the default ones.
    [[nodiscard]] QStringList choice() const;

private:
    [[nodiscard]] QStringList ticked() const;
    void tick(const QStringList &names);
    void enableOk();

    QListWidget *m_list;
    QPushButton *m_ok = nullptr;
    QStringList m_defaultColumns;
};

} // namespace batchfetch::ui
