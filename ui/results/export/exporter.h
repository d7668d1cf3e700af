#pragma once

#include "export/formats.h"
#include "results/arrangement.h"

#include <QFuture>
#include <QObject>

namespace batchfetch::ui {

/// Asks for columns and a file, and writes an export to it in the background.
class Exporter : public QObject {
    Q_OBJECT

public:
    explicit Exporter(QWidget *parent);
    /// Lets an export that is under way finish.
    ~Exporter() override;

    /// `shown` are the columns in the table. `table` is asked for last, since a run goes on meanwhile.
    void ask(const std::function<ResultTable()> &table, const RowFilter &filter,
             const QList<Column> &shown = {});
    void write(const ResultTable &table, const RowFilter &filter, const QString &path,
               const ExportOptions &options);

Q_SIGNALS:
    void started(const QString &message);
    void succeeded(const QString &message);
    /// In place of succeeded(), if the file is not quite what the user would expect.
    void warned(const QString &message);
    /// A file now has every one of these rows. The run may have gone on since.
    void exportedWhole(const batchfetch::RunRows &rows);
    void failed(const QString &message);

private:
    void askForFile(const std::function<ResultTable()> &table, const RowFilter &filter,
                    const QStringList &columns);

    QWidget *m_parent;
    QString m_folder;
    QString m_fileType;
    /// Empty for the usual ones.
    QStringList m_columns;
    /// Those of the list that `m_columns` were chosen for.
    QStringList m_ownColumns;
    QList<QFuture<void>> m_writing;
};

} // namespace batchfetch::ui
