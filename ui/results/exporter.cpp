#include "results/exporter.h"

#include "common/background.h"

#include <run/core_values.h>

#include <QFileDialog>

namespace batchfetch::ui {

Exporter::Exporter(QWidget *parent) : QObject(parent), m_parent(parent) {}

Exporter::~Exporter()
{
    for (QFuture<void> &writing : m_writing)
        writing.waitForFinished();
}

void Exporter::ask(const ResultTable &table, const RowFilter &filter, const QStringList &further)
{
    const QString plainCsv = tr("Plain CSV (*.csv)");
    const QString jsonLines = tr("JSON Lines (*.jsonl)");
    auto *dialog = new QFileDialog(m_parent, tr("Export"), m_folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters({tr("CSV for Excel (*.csv)"), plainCsv, jsonLines});
    dialog->selectNameFilter(m_fileType);
    const auto setSuffix = [dialog, jsonLines](const QString &chosen) {
        dialog->setDefaultSuffix(chosen == jsonLines ? QStringLiteral("jsonl") : QStringLiteral("csv"));
    };
    setSuffix(m_fileType);
    dialog->selectFile((filter.isEmpty() ? tr("results") : tr("results-filtered")) + u'.' +
                       dialog->defaultSuffix());
    connect(dialog, &QFileDialog::filterSelected, this, setSuffix);
    connect(dialog, &QFileDialog::fileSelected, this, [=, this](const QString &path) {
        m_folder = QFileInfo(path).path();
        m_fileType = dialog->selectedNameFilter();
        const Format chosen = m_fileType == jsonLines ? Format::JsonLines : Format::Csv;
        write(table, filter, path,
              {.format = formatOfFile(path).value_or(chosen),
               .byteOrderMark = m_fileType != plainCsv,
               .columns = further,
               .compared = table.rows.isCompared(),
               .titleComesLast = true});
    });
    dialog->open();
}

void Exporter::write(const ResultTable &table, const RowFilter &filter, const QString &path,
                     const ExportOptions &options)
{
    Q_EMIT started(tr("Exporting to %1…").arg(printable(path)));
    m_writing.append(runInBackground(
        this, [=] { return exportRows(table.rows, arrange(table, {.filter = filter}), path, options); },
        [this, path, all = table.rows](const Fallible<qsizetype> &rows) {
            if (!rows) {
                Q_EMIT failed(rows.problem().message);
                return;
            }
            Q_EMIT succeeded(
                tr("Exported %1 to %2.").arg(counted(*rows, tr("%1 row"), tr("%1 rows")), printable(path)));
            if (*rows == all.count())
                Q_EMIT exportedWhole(all);
        }));
}

} // namespace batchfetch::ui
