#include "runs/updated_list.h"

#include "base/masking.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "checks/redirects.h"
#include "lists/formats/gzip.h"
#include "lists/formats/table_layout.h"
#include "lists/list_reader.h"
#include "lists/update/text_update.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStringEncoder>

namespace batchfetch {
namespace {

/// Equal for addresses that are spellings of one page.
QString pageKeyOf(const QString &url)
{
    static const QRegularExpression incidental(QStringLiteral(
        R"(\Ahttps?://(www\.)?|/*((index|default)\.\w+|\.(html?|php|aspx?))?(?=\?|\z)|[?&](utm_\w+|fbclid|gclid)=[^&]*)"));
    return url.toLower().remove(incidental);
}

struct ChosenMoves {
    Moves moves;
    /// The rows that have moved for good, but are left as they are.
    qsizetype doubtful = 0;
    qsizetype toOnePage = 0;
};

/// A site that sends many pages to one has usually dropped them.
Fallible<ChosenMoves> movesIn(const RunRows &rows)
{
    constexpr qsizetype fewestMergedPages = 3;
    struct Move {
        QString from;
        QString to;
        /// Empty if it is the same page under another spelling.
        QString target;
    };
    ChosenMoves chosen;
    QList<Move> sure;
    QHash<QString, QSet<QString>> pagesByTarget;
    const auto take = [&](const Row &row) {
        if (!row.record || !isPermanentRedirect(*row.record))
            return true;
        const FetchResult &facts = row.record->facts;
        const QString page = pageKeyOf(facts.redirects.first().url);
        const QString target = page == pageKeyOf(facts.finalUrl)
                                   ? QString()
                                   : QString(pageKeyOf(facts.finalUrl) + facts.fragment);
        if (!target.isEmpty())
            pagesByTarget[target].insert(page);
        if (isSafeToReplace(*row.record))
            sure.append({facts.url, updatedUrl(row), target});
        else
            ++chosen.doubtful;
        return true;
    };
    if (auto problem =
            rows.forEach(rows.indexesOfDigests([](const RowDigest &row) { return row.hasMoved; }), take))
        return *problem;
    for (const Move &move : std::as_const(sure)) {
        if (pagesByTarget.value(move.target).size() < fewestMergedPages)
            chosen.moves.insert(move.from, move.to);
        else
            ++chosen.toOnePage;
    }
    return chosen;
}

QString noticeOfLeftMoves(const ChosenMoves &chosen)
{
    QString notice;
    if (chosen.doubtful > 0) {
        notice = counted(chosen.doubtful,
                         Text::tr("Left %1 link whose new address is doubtful: an unrelated site, a session "
                                  "id, or a web page in place of a document."),
                         Text::tr("Left %1 links whose new addresses are doubtful: an unrelated site, a "
                                  "session id, or a web page in place of a document."));
    }
    if (chosen.toOnePage > 0) {
        appendSentence(notice,
                       counted(chosen.toOnePage,
                               Text::tr("Left %1 link that leads to the same page as several others."),
                               Text::tr("Left %1 links that lead to the same page as several others.")));
    }
    return notice;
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
    const ParsedList reading = parseEditedList(text, choices);
    if (!reading.problem.isEmpty())
        return Problem{reading.problem};
    const auto hasPassword = [](const ListRow &row) {
        return row.typed.contains(u'@') && displayUrl(row.typed) != trimTyped(row.typed) && parseUrl(row.url);
    };
    const RunList &list = *reading.list;
    bool hasPasswords = std::any_of(list.rows.begin(), list.rows.end(), hasPassword);
    for (qsizetype index = 0; index < list.rows.size() && !hasPasswords; ++index)
        hasPasswords = maskedCells(list.cells.row(index), -1) != list.cells.row(index);
    // Only then, since masking may also take an e-mail address in a note for one.
    if (!hasPasswords)
        return Update{updateText(text, reading, moves)};
    const QString masked = withoutSecrets(text, choices);
    return Update{updateText(masked, parseEditedList(masked, choices), moves), true};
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
Fallible<UpdatedList> ofSitemaps(const RunRows &rows, const Moves &moves)
{
    UpdatedList list{{}, updatedName(Text::tr("sitemap"), QStringLiteral("txt"))};
    const auto problem = rows.forEach(rows.allIndexes(), [&](const Row &row) {
        const auto move = row.record ? moves.constFind(row.record->facts.url) : moves.cend();
        list.bytes += (move == moves.cend() ? row.url : *move).toUtf8() + '\n';
        list.replaced += move == moves.cend() ? 0 : 1;
        return true;
    });
    return problem ? Fallible<UpdatedList>(*problem) : list;
}

/// As `original` is encoded.
QByteArray encodedLike(const QByteArray &original, const QString &encoding, const QString &text)
{
    const bool isMarked = QStringConverter::encodingForData(original).has_value();
    return QStringEncoder(encoding.toLatin1().constData(),
                          isMarked ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default)
        .encode(text);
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
        if (encodedLike(*bytes, file->encoding, file->text) == *bytes)
            return outcomeOf(*update, encodedLike(*bytes, file->encoding, update->text), fileName);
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
    const auto chosen = movesIn(rows);
    if (!chosen)
        return chosen.problem();
    auto result = [&] {
        if (list.choices.readsSitemaps)
            return ofSitemaps(rows, chosen->moves);
        if (origin.paths.size() == 1)
            return ofFile(list, origin, chosen->moves);
        return ofText(
            list, chosen->moves,
            list.choices.sheet.isEmpty()
                ? QString()
                : Text::tr("The list has been edited here, so this is its text and not the workbook."));
    }();
    if (result)
        appendSentence(result->notice, noticeOfLeftMoves(*chosen));
    return result;
}

} // namespace batchfetch
