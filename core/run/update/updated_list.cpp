#include <run/updated_list.h>

#include <run/list_reader.h>

#include "list/gzip.h"
#include "list/table_layout.h"
#include "report/moved.h"
#include "update/text_update.h"

#include <QFileInfo>
#include <QStringEncoder>

namespace batchfetch {
namespace {

Fallible<Moves> movesIn(const RunRows &rows)
{
    Moves moves;
    const auto problem = rows.forEach(
        rows.indexesOfDigests([](const RowDigest &row) { return row.hasMoved; }), [&](const Row &row) {
            if (row.record && hasMovedForGood(*row.record))
                moves.insert(row.record->facts.url, updatedUrl(row));
            return true;
        });
    return problem ? Fallible<Moves>(*problem) : moves;
}

QString updatedName(const QString &path, const QString &suffix)
{
    const QString base = QFileInfo(path).completeBaseName();
    return (base.isEmpty() ? Text::tr("list") : base) + Text::tr("-updated") +
           (suffix.isEmpty() ? suffix : u'.' + suffix);
}

UpdatedList outcomeOf(const TextUpdate &update, QByteArray bytes, const QString &fileName)
{
    UpdatedList list{std::move(bytes), fileName, update.replaced};
    if (update.replaced < update.moved) {
        list.notice =
            counted(update.moved - update.replaced,
                    Text::tr("%1 URL is made by a formula or is not written out, and was left."),
                    Text::tr("%1 URLs are made by formulas or are not written out, and were left."));
        appendSentence(list.notice, Text::tr("The column “Updated URL” has the new addresses."));
    }
    return list;
}

Fallible<TextUpdate> updated(const QString &text, const ListOptions &choices, const Moves &moves)
{
    const ListReading reading = readEditedList(text, choices);
    if (!reading.problem.isEmpty())
        return Problem{reading.problem};
    return updateText(text, reading, moves);
}

Fallible<UpdatedList> ofText(const EditableList &list, const Moves &moves, const QString &why)
{
    const QString text = withoutSecrets(list.text, list.choices);
    const auto update = updated(text, list.choices, moves);
    if (!update)
        return update.problem();
    const auto table = findTableLayout(text, list.choices);
    const char *suffix = !table ? "txt" : table->separator == u'\t' ? "tsv" : "csv";
    // Excel needs the mark to read a table as UTF-8.
    UpdatedList result = outcomeOf(*update, QByteArray(table ? "\xef\xbb\xbf" : "") + update->text.toUtf8(),
                                   updatedName(list.choices.fileName, QLatin1String(suffix)));
    appendSentence(result.notice, why);
    if (text != list.text)
        appendSentence(result.notice, Text::tr("Passwords are never exported, so they are written as ***."));
    return result;
}

/// The box has only the address of a sitemap, so its entries are given one a line.
Fallible<UpdatedList> ofSitemaps(const RunRows &rows)
{
    UpdatedList list{
        {}, updatedName(Text::tr("sitemap"), QStringLiteral("txt")), rows.tally().movedForGood()};
    const auto problem = rows.forEach(rows.allIndexes(), [&](const Row &row) {
        list.bytes += updatedUrl(row).toUtf8() + '\n';
        return true;
    });
    return problem ? Fallible<UpdatedList>(*problem) : list;
}

/// As `original` is encoded.
QByteArray encodedLike(const QByteArray &original, const QString &encoding, const QString &text)
{
    const auto marked = QStringConverter::encodingForData(original);
    const QStringEncoder::Flags flags =
        marked ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default;
    QStringEncoder encoder = encoding.isEmpty() ? QStringEncoder(marked.value_or(QStringEncoder::Utf8), flags)
                                                : QStringEncoder(encoding.toLatin1().constData(), flags);
    return encoder.encode(text);
}

Fallible<UpdatedList> ofFile(const EditableList &list, const ListOrigin &origin, const Moves &moves)
{
    QString name = QFileInfo(origin.paths.first()).fileName();
    auto bytes = readListBytes(origin.paths.first());
    if (bytes && isGzip(*bytes)) {
        bytes = gunzip(*bytes, maxListBytes);
        name.chop(name.endsWith(u".gz", Qt::CaseInsensitive) ? 3 : 0);
    }
    const auto file = bytes ? decodeList(*bytes, origin.encoding, list.choices.sheet) : bytes.problem();
    if (!file) {
        return ofText(
            list, moves,
            Text::tr("%1 cannot be read any more, so this is the text in the box.").arg(printable(name)));
    }
    if (withoutSecrets(file->text, list.choices) != file->text)
        return ofText({file->text, list.choices}, moves, {});
    auto update = updated(file->text, list.choices, moves);
    if (!update)
        return update.problem();

    const QString fileName = updatedName(name, QFileInfo(name).suffix());
    if (file->sheet.isEmpty()) {
        if (encodedLike(*bytes, origin.encoding, file->text) == *bytes)
            return outcomeOf(*update, encodedLike(*bytes, origin.encoding, update->text), fileName);
        return Problem{
            Text::tr("Some characters of %1 would be lost. Open it again, and choose its encoding.")
                .arg(printable(name))};
    }
    const auto workbook = changeWorkbook(*bytes, file->sheet, update->cells);
    if (!workbook)
        return workbook.problem();
    for (const auto &[place, change] : update->cells)
        update->replaced -= change.isDone ? 0 : change.urls;
    return outcomeOf(*update, *workbook, fileName);
}

} // namespace

Fallible<UpdatedList> UpdatedList::of(const EditableList &list, const ListOrigin &origin, const RunRows &rows)
{
    if (list.choices.readsSitemaps)
        return ofSitemaps(rows);
    const auto moves = movesIn(rows);
    if (!moves)
        return moves.problem();
    if (origin.paths.size() == 1)
        return ofFile(list, origin, *moves);
    return ofText(list, *moves,
                  list.choices.sheet.isEmpty()
                      ? QString()
                      : Text::tr("The list has been edited here, so this is its text and not the workbook."));
}

} // namespace batchfetch
