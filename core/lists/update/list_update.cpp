#include "lists/update/list_update.h"

#include "base/url/password.h"
#include "lists/formats/table/table.h"
#include "lists/list_reader.h"

#include <QFileInfo>
#include <QStringEncoder>

#include <algorithm>

namespace batchfetch {
namespace {

UpdatedFile fileOf(const TextUpdate &update, QByteArray bytes, const QString &fileName)
{
    UpdatedFile list{std::move(bytes), fileName, update.replaced};
    if (update.replaced < update.moved) {
        list.notice =
            counted(update.moved - update.replaced,
                    Text::tr("%1 URL could not be replaced, for example because it is in a formula."),
                    Text::tr("%1 URLs could not be replaced, for example because they are in formulas."));
        appendSentence(list.notice, Text::tr("View > Columns > Updated URL shows the new addresses."));
    }
    if (update.lacksPasswords)
        appendSentence(list.notice,
                       Text::tr("Passwords are never exported, so those in its URLs are written as ***."));
    return list;
}

bool hasPasswords(const UrlList &list)
{
    // Without a slash, a cell such as owner:me@example.com is a note and not a URL.
    const auto isSecret = [](const QString &cell) {
        return cell.contains(u'/') && maskPasswords(cell) != cell;
    };
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        const ListRow row = list.rows[index];
        if ((row.typed.contains(u'@') && displayUrl(row.typed) != trimTyped(row.typed) &&
             parseUrl(row.url)) ||
            std::ranges::any_of(list.cells.row(index), isSecret))
            return true;
    }
    return false;
}

Fallible<TextUpdate> updateMaskedText(const QString &text, const ListOptions &choices,
                                      const Replacements &replacements)
{
    const ParsedList reading = parseEditedList(text, choices);
    if (!reading.problem.isEmpty())
        return Problem{reading.problem};
    // The text is masked only if necessary, because masking can mistake an e-mail address for a password.
    if (!hasPasswords(*reading.list))
        return updateText(text, reading, replacements);
    const QString masked = withoutSecrets(text, choices);
    TextUpdate update = updateText(masked, parseEditedList(masked, choices), replacements);
    update.lacksPasswords = true;
    return update;
}

UpdatedFile textFileOf(const TextUpdate &update, const ListOptions &choices, const QString &why)
{
    const auto table = findTableLayout(update.text, choices);
    const char *suffix = !table ? "txt" : table->separator == u'\t' ? "tsv" : "csv";
    // Excel needs the byte order mark to read a table as UTF-8.
    UpdatedFile result = fileOf(update, QByteArray(table ? "\xef\xbb\xbf" : "") + update.text.toUtf8(),
                                updatedFileName(choices.fileName, QLatin1String(suffix)));
    appendSentence(result.notice, why);
    return result;
}

Fallible<UpdatedFile> updateEditedText(const EditableList &list, const Replacements &replacements,
                                       const QString &why)
{
    const auto update = updateMaskedText(list.text, list.choices, replacements);
    return update ? Fallible(textFileOf(*update, list.choices, why)) : update.problem();
}

/// Encodes `text`, with a byte order mark if `original` has one.
QByteArray encodedLike(const QByteArray &original, const QString &encoding, const QString &text)
{
    const bool isMarked = QStringConverter::encodingForData(original).has_value();
    return QStringEncoder(encoding.toLatin1().constData(),
                          isMarked ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default)
        .encode(text);
}

Fallible<UpdatedFile> updateFile(const EditableList &list, const ListOrigin &origin,
                                 const Replacements &replacements)
{
    QString name = QFileInfo(origin.paths.first()).fileName();
    auto bytes = readListBytes(origin.paths.first());
    if (bytes && isGzip(*bytes)) {
        bytes = gunzip(*bytes, maxListBytes);
        name.chop(name.endsWith(u".gz", Qt::CaseInsensitive) ? 3 : 0);
    }
    const auto file = bytes ? decodeList(*bytes, origin.encoding, list.choices.sheet) : bytes.problem();
    if (!file) {
        return updateEditedText(
            list, replacements,
            Text::tr("%1 cannot be read any more, so this is the text in the box.").arg(printable(name)));
    }
    auto update = updateMaskedText(file->text, list.choices, replacements);
    if (!update)
        return update.problem();

    const QString fileName = updatedFileName(name, QFileInfo(name).suffix());
    if (file->sheet.isEmpty()) {
        if (encodedLike(*bytes, file->encoding, file->text) == *bytes)
            return fileOf(*update, encodedLike(*bytes, file->encoding, update->text), fileName);
        return Problem{
            Text::tr(
                "Some characters of %1 would be lost. Under the list, choose its encoding, and fetch again.")
                .arg(printable(name))};
    }
    if (update->lacksPasswords)
        return textFileOf(*update, list.choices,
                          Text::tr("So this is the sheet's text, and not the workbook."));
    const auto workbook = changeWorkbook(*bytes, file->sheet, update->cells);
    if (!workbook)
        return workbook.problem();
    for (const auto &[place, change] : update->cells)
        update->replaced -= change.isDone ? 0 : change.urls;
    UpdatedFile result = fileOf(*update, *workbook, fileName);
    const auto left = std::find_if(update->cells.begin(), update->cells.end(),
                                   [](const auto &cell) { return !cell.second.isDone; });
    if (left != update->cells.end())
        appendSentence(
            result.notice,
            Text::tr("The first unchanged URL is in the sheet's row %1.").arg(left->first.row + 1));
    return result;
}

} // namespace

Fallible<UpdatedFile> updateList(const EditableList &list, const ListOrigin &origin,
                                 const Replacements &replacements)
{
    if (origin.paths.size() == 1)
        return updateFile(list, origin, replacements);
    const QString why = Text::tr("The list has been edited here, so this is its text and not the workbook.");
    return updateEditedText(list, replacements, list.choices.sheet.isEmpty() ? QString() : why);
}

QString updatedFileName(const QString &path, const QString &suffix)
{
    const QString base = QFileInfo(path).completeBaseName();
    return (base.isEmpty() ? Text::tr("list") : base) + Text::tr("-updated") +
           (suffix.isEmpty() ? suffix : u'.' + suffix);
}

} // namespace batchfetch
