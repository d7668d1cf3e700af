#pragma once

#include "export/formats.h"
#include "results/results_model.h"
#include "results/sort_filter_model.h"
#include "runs/updated_list.h"

#include <QFuture>
#include <QObject>

namespace batchfetch::ui {

class MessageBar;

/// Asks for a file, and writes an export in the background.
class Exporter : public QObject {
    Q_OBJECT

public:
    /// It reports progress and errors in `messages`. `fileType` names the type that was last exported, which
    /// all tabs share. Both must outlive it.
    Exporter(MessageBar &messages, QString &fileType, QWidget *parent);
    /// Waits for running exports to finish.
    ~Exporter() override;

    enum class Purpose { Results, Report };
    /// `shown` are the columns in the table. `table` is called again after the dialog, because the run
    /// continues while that is open.
    void ask(const std::function<ResultTable()> &table, const RowFilter &filter,
             const QList<Column> &shown = {}, Purpose purpose = Purpose::Results);
    /// The choice holds for the later exports of a list with the same columns.
    void chooseColumns(const ResultTable &table, const QList<Column> &shown);
    void write(const ResultTable &table, const RowFilter &filter, const QString &path,
               const ExportOptions &options);
    /// Lets the user review the replacements in `list`, and then asks where to save it.
    void exportUpdatedList(const EditableList &list, const ListOrigin &origin, const RunRows &rows);

Q_SIGNALS:
    /// Emitted when all of these rows have been written to a file. The run may have continued since.
    void exportedAllRows(const batchfetch::RunRows &rows);
    void fileTypeChanged();
    /// The user has ticked or unticked these moves.
    void movesChosen(const QList<batchfetch::Move> &moves);

private:
    [[nodiscard]] QStringList chosenColumns(const ResultTable &table) const;
    [[nodiscard]] QStringList columnsToWrite(const ResultTable &table, const QList<Column> &shown,
                                             Format format) const;
    /// Returns the value, or shows the problem and returns null.
    template <typename T>
    const T *valueOrReport(const Fallible<T> &result);
    void askWhereToSave(const UpdatedFile &list, const QString &folder);
    void reportSuccess(QString message, const QString &warning);

    MessageBar &m_messages;
    QString &m_fileType;
    QWidget *m_parent;
    QString m_folder;
    bool m_annotates = false;
    /// The chosen columns. It is empty for the default ones.
    QStringList m_columns;
    /// The user's own columns and the values in the run that `m_columns` was chosen for.
    QStringList m_ownColumns;
    QList<QFuture<void>> m_writing;
};

} // namespace batchfetch::ui
