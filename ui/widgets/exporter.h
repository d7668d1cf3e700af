#pragma once

#include <batchfetch/report.h>

#include "model/arrangement.h"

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

    void ask(const ResultTable &table, const RowFilter &filter);
    void write(const ResultTable &table, const RowFilter &filter, const QString &path, ReportFormat format);

Q_SIGNALS:
    void started(const QString &message);
    /// `whole` is false if a filter left rows out.
    void succeeded(const QString &message, bool whole);
    void failed(const QString &message);

private:
    QWidget *m_parent;
    QString m_folder;
    QString m_fileType;
    QList<QFuture<void>> m_writing;
};

} // namespace batchfetch::ui
