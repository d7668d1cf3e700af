#pragma once

#include "results/arrangement.h"

#include <run/export.h>

#include <QFuture>
#include <QObject>

namespace batchfetch::ui {

/// Asks for a file, and writes an export to it in the background.
class Exporter : public QObject {
    Q_OBJECT

public:
    explicit Exporter(QWidget *parent);
    /// Lets an export that is under way finish.
    ~Exporter() override;

    /// `further` is for ExportOptions::columns.
    void ask(const ResultTable &table, const RowFilter &filter, const QStringList &further = {});
    void write(const ResultTable &table, const RowFilter &filter, const QString &path,
               const ExportOptions &options);

Q_SIGNALS:
    void started(const QString &message);
    void succeeded(const QString &message);
    /// In place of succeeded(), if the file's name promises another format.
    void misnamed(const QString &message);
    /// A file now has every one of these rows. The run may have gone on since.
    void exportedWhole(const batchfetch::RunRows &rows);
    void failed(const QString &message);

private:
    QWidget *m_parent;
    QString m_folder;
    QString m_fileType;
    QList<QFuture<void>> m_writing;
};

} // namespace batchfetch::ui
