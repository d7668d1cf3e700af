#include "export/formats.h"

#include "base/writing.h"
#include "export/output_file.h"
#include "system/files.h"

#include <QSaveFile>

namespace batchfetch {
namespace {

Row asUnfinished(Row row)
{
    FetchResult facts;
    facts.index = row.index;
    facts.outcome = Outcome::Cancelled;
    facts.cause = Cause::Stopped;
    row.record =
        RowRecord{.facts = facts,
                  .judgement = {Verdict::Unchecked, Text::tr("Not finished when this was exported.")},
                  .cause = Cause::Stopped};
    return row;
}

Problem exportFailure(const QString &path, const OutputFile &file, const QString &reason)
{
    QString message = Text::tr("Could not export to %1: %2.").arg(printable(path), reason);
    if (!file.hasDamagedTarget())
        appendSentence(message, Text::tr("Nothing was overwritten."));
    return {message};
}

} // namespace

QString whyWriterFailed(const Writer &writer, const QIODevice &device)
{
    if (!writer.errorMessage().isEmpty())
        return writer.errorMessage();
    const auto *file = qobject_cast<const QFileDevice *>(&device);
    return file ? whyWritingFailed(*file) : whyFailed(device);
}

std::optional<Problem> checkOutputPath(const QString &path)
{
    if (hasForbiddenName(path))
        return Problem{whyNameIsForbidden(printable(path))};
    const QString runFile = path.section(u'-', 0, -2);
    const bool mayBePart = RunFile::partsOf(runFile).contains(path, Qt::CaseInsensitive);
    if (!RunFile::isOne(path) && !(mayBePart && RunFile::isOne(runFile)))
        return std::nullopt;
    return Problem{
        Text::tr("%1 is a run file or a part of one, which no output overwrites; choose another name.")
            .arg(printable(path))};
}

Fallible<Exported> exportRows(const RunRows &rows, const QList<int> &indexes, const QString &path,
                              const ExportOptions &options)
{
    if (auto problem = checkOutputPath(path))
        return *problem;
    OutputFile file(path);
    const auto made = makeWriter(file.device(), ReportLayout::of(rows), options);
    if (!made)
        return made.problem();
    Writer &writer = **made;
    if (auto problem = file.open())
        return exportFailure(path, file, problem->message);
    bool written = writer.begin();
    if (auto problem = rows.forEach(
            {indexes.begin(), indexes.end()},
            [&](const Row &row) {
                return written = written && (row.record ? writer.add(row) : writer.add(asUnfinished(row)));
            },
            writer.neededParts()))
        return *problem;
    writer.setRun(rows.info());
    if (!written || !writer.finish())
        return exportFailure(path, file, whyWriterFailed(writer, file.device()));
    if (auto problem = file.commit())
        return exportFailure(path, file, problem->message);
    return Exported{indexes.size(), writer.notice()};
}

Fallible<qsizetype> exportRows(const RunRows &rows, const QString &path, const ExportOptions &options)
{
    if (rows.count() == 0)
        return Problem{Text::tr("There is no run to export.")};
    if (auto problem = options.format ? std::nullopt : checkExtension(path))
        return *problem;
    ExportOptions withFormat = options;
    withFormat.format = options.format ? options.format : formatOfFile(path);
    const QList<qsizetype> all = rows.allIndexes();
    const auto exported = exportRows(rows, QList<int>(all.begin(), all.end()), path, withFormat);
    return exported ? Fallible(exported->rows) : exported.problem();
}

std::optional<Problem> forEachRow(const RunRows &rows, const QStringList &columns,
                                  const std::function<void(const QStringList &cells)> &take)
{
    const auto chosen =
        chooseColumns(resultColumns(rows.info()), rows.info().layout.columnNames, ColumnSet::Flat, columns);
    if (!chosen)
        return chosen.problem();
    return rows.forEach(rows.allIndexes(), [&](const Row &row) {
        QStringList cells;
        for (const Column &column : *chosen)
            cells.append(toText(column.value(row)));
        take(cells);
        return true;
    });
}

std::optional<Problem> exportBytes(const QByteArray &content, const QString &path)
{
    if (auto problem = checkOutputPath(path))
        return problem;
    OutputFile file(path);
    auto problem = file.open();
    if (!problem)
        problem = writeAll(file.device(), content) ? file.commit() : Problem{whyWritingFailed(file.device())};
    return problem ? std::optional(exportFailure(path, file, problem->message)) : std::nullopt;
}

std::optional<Problem> replaceFile(const QString &path, const QByteArray &content,
                                   std::optional<QFileDevice::Permissions> permissions)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && (!permissions || file.setPermissions(*permissions)) &&
        writeAll(file, content) && flushAll(file) && file.commit())
        return std::nullopt;
    return Problem{whyWritingFailed(file)};
}

Fallible<QString> tabSeparated(const RunRows &rows, const QList<int> &indexes, const QList<Column> &columns)
{
    QString text;
    const auto problem = rows.forEach(
        {indexes.begin(), indexes.end()},
        [&](const Row &row) {
            for (const Column &column : columns) {
                if (&column != &columns.first())
                    text += u'\t';
                appendCell(text, toText(column.value(row)), u'\t');
            }
            text += u'\n';
            return true;
        },
        partsFor(columns));
    text.chop(1);
    return problem ? Fallible<QString>(*problem) : text;
}

} // namespace batchfetch
