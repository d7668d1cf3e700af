#pragma once

#include "export/formats.h"
#include "results/results_model.h"
#include "results/sort_filter_model.h"
#include "runs/updated_list.h"

#include <QDialog>
#include <QFuture>
#include <QObject>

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
    void enableExport();

    QListWidget *m_list;
    QPushButton *m_export = nullptr;
    QStringList m_defaultColumns;
};

class MessageBar;

/// Asks for columns and a file, and writes an export in the background.
class Exporter : public QObject {
    Q_OBJECT

public:
    /// It reports progress and errors in `messages`.
    Exporter(MessageBar &messages, QWidget *parent);
    /// Waits for running exports to finish.
    ~Exporter() override;

    /// `shown` are the columns in the table. `table` is called again after the dialogs, because the run
    /// continues while they are open.
    void ask(const std::function<ResultTable()> &table, const RowFilter &filter,
             const QList<Column> &shown = {});
    void write(const ResultTable &table, const RowFilter &filter, const QString &path,
               const ExportOptions &options);
    /// Replaces the permanently redirected URLs in `list` in the background, and asks where to save it.
    void exportUpdatedList(const EditableList &list, const ListOrigin &origin, const RunRows &rows);

Q_SIGNALS:
    /// Emitted when all of these rows have been written to a file. The run may have continued since.
    void exportedAllRows(const batchfetch::RunRows &rows);

private:
    void askForFile(const std::function<ResultTable()> &table, const RowFilter &filter,
                    const QStringList &columns);
    void writeList(const UpdatedList &list, const QString &path);
    void reportSuccess(QString message, const QString &warning);

    MessageBar &m_messages;
    QWidget *m_parent;
    QString m_folder;
    QString m_fileType;
    /// The chosen columns. It is empty for the default ones.
    QStringList m_columns;
    /// The user's own columns in the list that `m_columns` was chosen for.
    QStringList m_ownColumns;
    QList<QFuture<void>> m_writing;
};

} // namespace batchfetch::ui
