#include "results/exporter.h"

#include "base/text.h"
#include "common/background.h"
#include "common/widgets.h"
#include "results/column_dialog.h"

#include <QFileDialog>

namespace batchfetch::ui {
namespace {

struct FileType {
    QString filter;
    QString suffix;
    Format format = Format::Csv;
    /// Applies whenever the file is written as CSV, even if only its typed extension says so.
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

/// Returns the first type if none has been chosen.
FileType fileTypeOf(const QString &filter)
{
    const QList<FileType> types = fileTypes();
    const auto found =
        std::find_if(types.begin(), types.end(), [&](const FileType &type) { return type.filter == filter; });
    return found == types.end() ? types.first() : *found;
}

} // namespace

Exporter::Exporter(MessageBar &messages, QWidget *parent)
    : QObject(parent), m_messages(messages), m_parent(parent)
{
}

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
        QStringList optional;
        for (const Column &column : shown) {
            if (column.shown == Column::Shown::OnRequest)
                optional.append(u'+' + column.name);
        }
        askForFile(table, filter, m_columns.isEmpty() ? optional : m_columns);
    });
    dialog->open();
}

void Exporter::askForFile(const std::function<ResultTable()> &table, const RowFilter &filter,
                          const QStringList &columns)
{
    QFileDialog *dialog = newSaveDialog(tr("Export"), m_folder);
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
    if (const auto problem = checkExtension(path))
        return m_messages.showMessage(MessageBar::Tone::Error, problem->message);
    m_messages.showMessage(MessageBar::Tone::Hint, tr("Exporting to %1…").arg(printable(path)));
    m_writing.append(runInBackground(
        this, [=] { return exportRows(table.rows, sortAndFilter(table, {.filter = filter}), path, options); },
        [this, path, format = options.format.value_or(Format::Csv),
         all = table.rows](const Fallible<qsizetype> &rows) {
            if (!rows)
                return m_messages.showMessage(MessageBar::Tone::Error, rows.problem().message);
            const QString count = counted(*rows, tr("%1 row"), tr("%1 rows"));
            const qsizetype unfinished = all.count() - all.tally().total();
            QString notice = noticeOfMisnamedFile(path, format);
            if (unfinished > 0) {
                appendSentence(notice, counted(unfinished, tr("%1 row of the run was not finished yet."),
                                               tr("%1 rows of the run were not finished yet.")));
            }
            reportSuccess(tr("Exported %1 to %2.").arg(count, printable(path)), notice);
            if (*rows == all.count() && unfinished == 0)
                Q_EMIT exportedAllRows(all);
        }));
}

void Exporter::exportUpdatedList(const EditableList &list, const ListOrigin &origin, const RunRows &rows)
{
    m_messages.showMessage(MessageBar::Tone::Hint, tr("Updating the list…"));
    const QString folder = origin.paths.isEmpty() ? QString() : QFileInfo(origin.paths.first()).path();
    runInBackground(
        this, [=] { return UpdatedList::of(list, origin, rows); },
        [this, folder](const Fallible<UpdatedList> &updated) {
            m_messages.showMessage(MessageBar::Tone::Error, updated ? QString() : updated.problem().message);
            if (!updated)
                return;
            QFileDialog *dialog = newSaveDialog(tr("Export Updated List"), folder);
            dialog->setDefaultSuffix(QFileInfo(updated->fileName).suffix());
            dialog->selectFile(updated->fileName);
            connect(dialog, &QFileDialog::fileSelected, this,
                    [this, updated](const QString &path) { writeList(*updated, path); });
            dialog->open();
        });
}

QFileDialog *Exporter::newSaveDialog(const QString &title, const QString &folder)
{
    auto *dialog = new QFileDialog(m_parent, title, folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    return dialog;
}

void Exporter::writeList(const UpdatedList &list, const QString &path)
{
    if (const auto problem = exportBytes(list.bytes, path))
        return m_messages.showMessage(MessageBar::Tone::Error, problem->message);
    QString notice = list.notice;
    const QString suffix = QFileInfo(list.fileName).suffix();
    if (!suffix.isEmpty() && QFileInfo(path).suffix().compare(suffix, Qt::CaseInsensitive) != 0)
        appendSentence(notice, tr("Despite its name, it is a .%1 file.").arg(printable(suffix)));
    const QString count = counted(list.replaced, tr("%1 URL"), tr("%1 URLs"));
    reportSuccess(tr("Exported the list to %1, with %2 replaced.").arg(printable(path), count), notice);
}

void Exporter::reportSuccess(QString message, const QString &warning)
{
    appendSentence(message, warning);
    m_messages.showMessage(warning.isEmpty() ? MessageBar::Tone::Success : MessageBar::Tone::Hint, message);
}

} // namespace batchfetch::ui
