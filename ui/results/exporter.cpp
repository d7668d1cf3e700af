#include "results/exporter.h"

#include "base/text.h"
#include "common/background.h"
#include "common/widgets.h"
#include "export/overview.h"
#include "results/column_dialog.h"
#include "results/update_dialog.h"

#include <QFileDialog>

namespace batchfetch::ui {
namespace {

struct FileType {
    /// The name under which the window remembers it.
    QString name;
    QString filter;
    Format format = Format::Csv;
    /// Applies whenever the file is written as CSV, even if only its typed extension says so.
    bool byteOrderMark = true;

    [[nodiscard]] QString suffix() const { return name.section(u'-', -1); }
};

QList<FileType> fileTypes()
{
    return {{QStringLiteral("csv"), Exporter::tr("CSV for Excel (*.csv)"), Format::Csv},
            {QStringLiteral("plain-csv"), Exporter::tr("Plain CSV (*.csv)"), Format::Csv, false},
            {QStringLiteral("xlsx"), Exporter::tr("Excel Workbook (*.xlsx)"), Format::Xlsx},
            {QStringLiteral("html"), Exporter::tr("Report (*.html)"), Format::Html},
            {QStringLiteral("tsv"), Exporter::tr("Tab-separated Values (*.tsv)"), Format::Tsv},
            {QStringLiteral("jsonl"), Exporter::tr("JSON Lines (*.jsonl)"), Format::JsonLines}};
}

/// Returns the first type with that value in that field, or else the first of all.
template <typename Field>
FileType fileTypeWith(Field FileType::*field, const Field &value)
{
    const QList<FileType> types = fileTypes();
    const auto found = std::ranges::find(types, value, field);
    return found == types.end() ? types.first() : *found;
}

QStringList ownColumnsOf(const ResultTable &table)
{
    return table.rows.info().layout.columnNames + valueNamesIn(table.rows.info().settings.values);
}

} // namespace

Exporter::Exporter(MessageBar &messages, QString &fileType, QWidget *parent)
    : QObject(parent), m_messages(messages), m_fileType(fileType), m_parent(parent)
{
}

Exporter::~Exporter()
{
    for (QFuture<void> &writing : m_writing)
        writing.waitForFinished();
}

QStringList Exporter::chosenColumns(const ResultTable &table) const
{
    return m_ownColumns == ownColumnsOf(table) ? m_columns : QStringList();
}

QStringList Exporter::columnsToWrite(const ResultTable &table, const QList<Column> &shown,
                                     Format format) const
{
    QStringList names = chosenColumns(table);
    if (!names.isEmpty())
        return names;
    for (const Column &column : shown) {
        if (column.shown == Column::Shown::OnRequest)
            names.append(u'+' + column.name);
    }
    // The window always reads the titles, so they are exported even if the table has no room for them.
    if (format != Format::Html)
        names.append(u'+' + table.column(ColumnId::PageTitle).name);
    return names;
}

void Exporter::chooseColumns(const ResultTable &table, const QList<Column> &shown)
{
    auto *dialog = new ColumnDialog(table, shown, chosenColumns(table), m_parent);
    connect(dialog, &QDialog::accepted, this, [this, dialog, own = ownColumnsOf(table)] {
        m_columns = dialog->choice();
        m_ownColumns = own;
    });
    dialog->open();
}

void Exporter::ask(const std::function<ResultTable()> &table, const RowFilter &filter,
                   const QList<Column> &shown, Purpose purpose)
{
    const bool isReport = purpose == Purpose::Report;
    const FileType first =
        isReport ? fileTypeWith(&FileType::format, Format::Html) : fileTypeWith(&FileType::name, m_fileType);
    QFileDialog *dialog = newSaveDialog(m_parent, isReport ? tr("Export Report") : tr("Export"), m_folder);
    QStringList filters;
    for (const FileType &type : isReport ? QList{first} : fileTypes())
        filters.append(type.filter);
    dialog->setNameFilters(filters);
    dialog->selectNameFilter(first.filter);
    dialog->setDefaultSuffix(first.suffix());
    const QString name = isReport ? tr("report") : filter.isEmpty() ? tr("results") : tr("results-filtered");
    const QString list = QFileInfo(fileNameOf(table().rows.at(0))).completeBaseName();
    suggestFileName(*dialog, (list.isEmpty() ? name : QString(list + u'-' + name)) + u'.' + first.suffix());
    connect(dialog, &QFileDialog::filterSelected, this, [dialog](const QString &chosen) {
        dialog->setDefaultSuffix(fileTypeWith(&FileType::filter, chosen).suffix());
    });
    connect(dialog, &QFileDialog::fileSelected, this, [=, this](const QString &path) {
        m_folder = QFileInfo(path).path();
        const FileType chosen = fileTypeWith(&FileType::filter, dialog->selectedNameFilter());
        const Format format = formatOfFile(path).value_or(chosen.format);
        if (!isReport) {
            m_fileType = (format == chosen.format ? chosen : fileTypeWith(&FileType::format, format)).name;
            Q_EMIT fileTypeChanged();
        }
        const ResultTable now = table();
        write(now, filter, QDir::toNativeSeparators(path),
              {.format = format,
               .byteOrderMark = chosen.byteOrderMark,
               .columns = columnsToWrite(now, shown, format),
               .compared = now.rows.isCompared()});
    });
    dialog->open();
}

template <typename T>
const T *Exporter::valueOrReport(const Fallible<T> &result)
{
    m_messages.showMessage(MessageBar::Tone::Error, result ? QString() : result.problem().message);
    return result ? &*result : nullptr;
}

void Exporter::write(const ResultTable &table, const RowFilter &filter, const QString &path,
                     const ExportOptions &options)
{
    if (const auto problem = checkExtension(path))
        return m_messages.showMessage(MessageBar::Tone::Error, problem->message);
    m_messages.showMessage(MessageBar::Tone::Hint, tr("Exporting to %1…").arg(shownPath(path)));
    m_writing.append(runInBackground(
        this, [=] { return exportRows(table.rows, sortAndFilter(table, {.filter = filter}), path, options); },
        [this, path, format = options.format.value_or(Format::Csv),
         all = table.rows](const Fallible<Exported> &result) {
            const Exported *exported = valueOrReport(result);
            if (!exported)
                return;
            const QString count = counted(exported->rows, tr("%1 row"), tr("%1 rows"));
            const qsizetype unfinished = all.count() - all.tally().total();
            QString notice = noticeOfMisnamedFile(path, format);
            appendSentence(notice, exported->notice);
            if (unfinished > 0) {
                appendSentence(notice, counted(unfinished, tr("%1 row of the run was not finished yet."),
                                               tr("%1 rows of the run were not finished yet.")));
            }
            QString message =
                (format == Format::Html ? tr("Exported a report on %1 to %2.") : tr("Exported %1 to %2."))
                    .arg(count, shownPath(path));
            if (format == Format::Html && m_columns.isEmpty() && !all.info().layout.columnNames.isEmpty())
                appendSentence(
                    message,
                    tr("It shows your own columns. File > Choose Export Columns can leave some out."));
            reportSuccess(message, notice);
            // A report only counts the rows that passed.
            if (exported->rows == all.count() && unfinished == 0 && format != Format::Html)
                Q_EMIT exportedAllRows(all);
        }));
}

void Exporter::exportUpdatedList(const EditableList &list, const ListOrigin &origin, const RunRows &rows)
{
    using SharedUpdater = std::shared_ptr<const ListUpdater>;
    const auto collect = [=]() -> Fallible<SharedUpdater> {
        const auto updater =
            std::make_shared<ListUpdater>(list, origin, mayBeAnnotated(rows.info().layout, list.choices));
        const auto problem = updater->addAll(rows);
        return problem ? Fallible<SharedUpdater>(*problem) : SharedUpdater(updater);
    };
    const QString folder = origin.paths.isEmpty() ? m_folder : QFileInfo(origin.paths.first()).path();
    const auto update = [this, folder](const SharedUpdater &updater, const QList<Move> &moves,
                                       bool annotates) {
        m_messages.showMessage(MessageBar::Tone::Hint, tr("Updating the list…"));
        runInBackground(
            this, [=] { return updater->write(moves, annotates); },
            [this, folder](const Fallible<UpdatedFile> &result) {
                if (const UpdatedFile *file = valueOrReport(result))
                    askWhereToSave(*file, folder);
            });
    };
    m_messages.showMessage(MessageBar::Tone::Hint, tr("Collecting the replacements…"));
    runInBackground(this, collect, [this, update](const Fallible<SharedUpdater> &result) {
        const SharedUpdater *updater = valueOrReport(result);
        if (!updater)
            return;
        auto *dialog = new UpdateDialog((*updater)->moves(), (*updater)->canAnnotate(), m_parent);
        if (m_annotates)
            dialog->setAnnotates();
        connect(dialog, &QDialog::accepted, this, [this, dialog, update, reviewed = *updater] {
            m_annotates = dialog->annotates();
            Q_EMIT movesChosen(dialog->changedMoves());
            update(reviewed, dialog->moves(), m_annotates);
        });
        dialog->open();
    });
}

void Exporter::askWhereToSave(const UpdatedFile &list, const QString &folder)
{
    QFileDialog *dialog = newSaveDialog(m_parent, tr("Export Updated List"), folder);
    dialog->setDefaultSuffix(QFileInfo(list.fileName).suffix());
    dialog->selectFile(list.fileName);
    connect(dialog, &QFileDialog::fileSelected, this, [this, list](const QString &path) {
        m_folder = QFileInfo(path).path();
        if (const auto problem = exportBytes(list.bytes, path))
            return m_messages.showMessage(MessageBar::Tone::Error, problem->message);
        const QString count = counted(list.replaced, tr("%1 URL"), tr("%1 URLs"));
        reportSuccess(tr("Exported the list to %1, with %2 replaced.").arg(shownPath(path), count),
                      list.noticeFor(path));
    });
    dialog->open();
}

void Exporter::reportSuccess(QString message, const QString &warning)
{
    appendSentence(message, warning);
    m_messages.showMessage(warning.isEmpty() ? MessageBar::Tone::Success : MessageBar::Tone::Hint, message);
}

} // namespace batchfetch::ui
