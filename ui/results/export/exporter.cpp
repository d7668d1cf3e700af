#include "results/export/exporter.h"

#include "base/text.h"
#include "common/background.h"
#include "export/writer.h"
#include "results/export/column_dialog.h"
#include "runs/row.h"

#include <batchfetch/problem.h>

#include <QFileDialog>

namespace batchfetch::ui {
namespace {

struct FileType {
    QString filter;
    QString suffix;
    Format format = Format::Csv;
    /// If the name that is typed makes it CSV.
    bool byteOrderMark = true;
};

QList<FileType> fileTypes()
{
    return {{Exporter::tr("Excel Workbook (*.xlsx)"), QStringLiteral("xlsx"), Format::Xlsx},
            {Exporter::tr("CSV for Excel (*.csv)"), QStringLiteral("csv"), Format::Csv},
            {Exporter::tr("Plain CSV (*.csv)"), QStringLiteral("csv"), Format::Csv, false},
            {Exporter::tr("Tab-separated Values (*.tsv)"), QStringLiteral("tsv"), Format::Tsv},
            {Exporter::tr("JSON Lines (*.jsonl)"), QStringLiteral("jsonl"), Format::JsonLines}};
}

/// The first, until one has been chosen.
FileType fileTypeOf(const QString &filter)
{
    const QList<FileType> types = fileTypes();
    const auto found =
        std::find_if(types.begin(), types.end(), [&](const FileType &type) { return type.filter == filter; });
    return found == types.end() ? types.first() : *found;
}

} // namespace

Exporter::Exporter(QWidget *parent) : QObject(parent), m_parent(parent) {}

Exporter::~Exporter()
{
    for (QFuture<void> &writing : m_writing)
        writing.waitForFinished();
}

void Exporter::ask(const std::function<ResultTable()> &table, const RowFilter &filter,
                   const QList<Column> &shown)
{
    if (const QStringList own = table().rows.info().layout.columnNames;
        std::exchange(m_ownColumns, own) != own)
        m_columns.clear();
    auto *dialog = new ColumnDialog(table(), shown, m_columns, m_parent);
    dialog->setWindowTitle(filter.isEmpty() ? tr("Export") : tr("Export Shown Rows"));
    connect(dialog, &QDialog::accepted, this, [=, this] {
        m_columns = dialog->choice();
        QStringList further;
        for (const Column &column : shown) {
            if (column.shown == Column::Shown::OnRequest)
                further.append(u'+' + column.name);
        }
        askForFile(table, filter, m_columns.isEmpty() ? further : m_columns);
    });
    dialog->open();
}

void Exporter::askForFile(const std::function<ResultTable()> &table, const RowFilter &filter,
                          const QStringList &columns)
{
    auto *dialog = new QFileDialog(m_parent, tr("Export"), m_folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const FileType &type : fileTypes())
        filters.append(type.filter);
    dialog->setNameFilters(filters);
    dialog->selectNameFilter(m_fileType);
    const auto setSuffix = [dialog](const QString &chosen) {
        dialog->setDefaultSuffix(fileTypeOf(chosen).suffix);
    };
    setSuffix(m_fileType);
    dialog->selectFile((filter.isEmpty() ? tr("results") : tr("results-filtered")) + u'.' +
                       dialog->defaultSuffix());
    connect(dialog, &QFileDialog::filterSelected, this, setSuffix);
    connect(dialog, &QFileDialog::fileSelected, this, [=, this](const QString &path) {
        m_folder = QFileInfo(path).path();
        m_fileType = dialog->selectedNameFilter();
        const FileType chosen = fileTypeOf(m_fileType);
        const ResultTable now = table();
        write(now, filter, path,
              {.format = formatOfFile(path).value_or(chosen.format),
               .byteOrderMark = chosen.byteOrderMark,
               .columns = columns,
               .compared = now.rows.isCompared()});
    });
    dialog->open();
}

void Exporter::write(const ResultTable &table, const RowFilter &filter, const QString &path,
                     const ExportOptions &options)
{
    if (const auto problem = checkExtension(path)) {
        Q_EMIT failed(problem->message);
        return;
    }
    Q_EMIT started(tr("Exporting to %1…").arg(printable(path)));
    m_writing.append(runInBackground(
        this, [=] { return exportRows(table.rows, arrange(table, {.filter = filter}), path, options); },
        [this, path, format = options.format, all = table.rows](const Fallible<qsizetype> &rows) {
            if (!rows) {
                Q_EMIT failed(rows.problem().message);
                return;
            }
            const QString count = counted(*rows, tr("%1 row"), tr("%1 rows"));
            const qsizetype unfinished = all.count() - all.tally().total();
            QString notice = noticeOfMisnamedFile(path, format);
            if (unfinished > 0) {
                appendSentence(notice, counted(unfinished, tr("%1 row of the run was not finished yet."),
                                               tr("%1 rows of the run were not finished yet.")));
            }
            const QString said = tr("Exported %1 to %2.").arg(count, printable(path));
            if (notice.isEmpty())
                Q_EMIT succeeded(said);
            else
                Q_EMIT warned(said + u' ' + notice);
            if (*rows == all.count() && unfinished == 0)
                Q_EMIT exportedWhole(all);
        }));
}

} // namespace batchfetch::ui
