#include <run/export.h>

#include "report/csv_writer.h"
#include "support/writing.h"

#include <QSaveFile>

#include <algorithm>

namespace batchfetch {

Fallible<qsizetype> exportRows(const RunRows &rows, const QList<int> &indexes, const QString &path,
                               const ExportOptions &options)
{
    QSaveFile file(path);
    const auto made = makeWriter(file, rows.list(), options);
    if (!made)
        return made.problem();
    Writer &writer = **made;
    QList<int> done = indexes;
    done.removeIf([&](int index) { return rows.phase(index) != Phase::Done; });
    const auto add = [&](int index) { return writer.add(rows.at(index)); };
    if (file.open(QIODevice::WriteOnly) && writer.begin() && std::all_of(done.cbegin(), done.cend(), add) &&
        writer.finish() && file.commit())
        return done.size();
    return Problem{Text::tr("Could not export to %1: %2. Nothing was overwritten.")
                       .arg(printable(path), whyWritingFailed(file))};
}

std::optional<Problem> replaceFile(const QString &path, const QByteArray &content,
                                   QFileDevice::Permissions permissions)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.setPermissions(permissions) && writeAll(file, content) &&
        flushAll(file) && file.commit())
        return std::nullopt;
    return Problem{whyWritingFailed(file)};
}

QString tabSeparated(const RunRows &rows, const QList<int> &indexes, const QList<Column> &columns)
{
    QString text;
    for (const int &index : indexes) {
        if (&index != &indexes.first())
            text += u'\n';
        const Row row = rows.at(index);
        for (const Column &column : columns) {
            if (&column != &columns.first())
                text += u'\t';
            appendCell(text, toText(column.value(row)), u'\t');
        }
    }
    return text;
}

} // namespace batchfetch
