#include <run/updated_list.h>

#include <run/list_reader.h>

#include "list/gzip.h"
#include "list/table_layout.h"
#include "report/moved.h"
#include "update/text_update.h"
#include "url/password.h"
#include "url/web_url.h"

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

struct Update : TextUpdate {
    bool lacksPasswords = false;
};

UpdatedList outcomeOf(const Update &update, QByteArray bytes, const QString &fileName)
{
    UpdatedList list{std::move(bytes), fileName, update.replaced};
    if (update.replaced < update.moved) {
        list.notice = counted(update.moved - update.replaced,
                              Text::tr("%1 URL could not be replaced where it stands, as in a formula."),
                              Text::tr("%1 URLs could not be replaced where they stand, as in formulas."));
        appendSentence(list.notice, Text::tr("View > Columns > Updated URL shows the new addresses."));
    }
    if (update.lacksPasswords)
        appendSentence(list.notice,
                       Text::tr("Passwords are never exported, so those in its URLs are written as ***."));
    return list;
}

Fallible<Update> updated(const QString &text, const ListOptions &choices, const Moves &moves)
{
    const ListReading reading = readEditedList(text, choices);
    if (!reading.problem.isEmpty())
        return Problem{reading.problem};
    const auto hasPassword = [](const ListRow &row) {
        return row.typed.contains(u'@') && displayUrl(row.typed) != trimTyped(row.typed) && parseUrl(row.url);
    };
    // Only then, since masking may also take an e-mail address in a note for one.
    if (std::none_of(reading.list->rows.begin(), reading.list->rows.end(), hasPassword))
        return Update{updateText(text, reading, moves)};
    const QString masked = withoutSecrets(text, choices);
    return Update{updateText(masked, readEditedList(masked, choices), moves), true};
}

UpdatedList asText(const Update &update, const ListOptions &choices, const QString &why)
{
    const auto table = findTableLayout(update.text, choices);
    const char *suffix = !table ? "txt" : table->separator == u'\t' ? "tsv" : "csv";
    // Excel needs the mark to read a table as UTF-8.
    UpdatedList result = outcomeOf(update, QByteArray(table ? "\xef\xbb\xbf" : "") + update.text.toUtf8(),
                                   updatedName(choices.fileName, QLatin1String(suffix)));
    appendSentence(result.notice, why);
    return result;
}

Fallible<UpdatedList> ofText(const EditableList &list, const Moves &moves, const QString &why)
{
    const auto update = updated(list.text, list.choices, moves);
    return update ? Fallible(asText(*update, list.choices, why)) : update.problem();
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
    auto update = updated(file->text, list.choices, moves);
    if (!update)
        return update.problem();

    const QString fileName = updatedName(name, QFileInfo(name).suffix());
    if (file->sheet.isEmpty()) {
        if (encodedLike(*bytes, origin.encoding, file->text) == *bytes)
            return outcomeOf(*update, encodedLike(*bytes, origin.encoding, update->text), fileName);
        return Problem{
            Text::tr(
                "Some characters of %1 would be lost. Under the list, choose its encoding, and fetch again.")
                .arg(printable(name))};
    }
    if (update->lacksPasswords)
        return asText(*update, list.choices, Text::tr("So this is the sheet's text, and not the workbook."));
    const auto workbook = changeWorkbook(*bytes, file->sheet, update->cells);
    if (!workbook)
        return workbook.problem();
    for (const auto &[place, change] : update->cells)
        update->replaced -= change.isDone ? 0 : change.urls;
    UpdatedList result = outcomeOf(*update, *workbook, fileName);
    const auto left = std::find_if(update->cells.begin(), update->cells.end(),
                                   [](const auto &cell) { return !cell.second.isDone; });
    if (left != update->cells.end())
        appendSentence(
            result.notice,
            Text::tr("The first that was left is in the sheet's row %1.").arg(left->first.row + 1));
    return result;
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
