#include "results/exporter.h"

#include "common/background.h"

#include <run/core_values.h>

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

void Exporter::ask(const ResultTable &table, const RowFilter &filter, const QStringList &further)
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
        write(table, filter, path,
              {.format = formatOfFile(path).value_or(chosen.format),
               .byteOrderMark = chosen.byteOrderMark,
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
        [this, path, format = options.format, all = table.rows](const Fallible<qsizetype> &rows) {
            if (!rows) {
                Q_EMIT failed(rows.problem().message);
                return;
            }
            const QString count = counted(*rows, tr("%1 row"), tr("%1 rows"));
            if (const QString notice = noticeOfMisnamedFile(path, format); notice.isEmpty())
                Q_EMIT succeeded(tr("Exported %1 to %2.").arg(count, printable(path)));
            else
                Q_EMIT misnamed(tr("Exported %1. %2").arg(count, notice));
            if (*rows == all.count())
                Q_EMIT exportedWhole(all);
        }));
}

} // namespace batchfetch::ui
