#include "lists/update/list_update.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"
#include "lists/formats/xml_reader.h"
#include "lists/list_reader.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStringEncoder>

#include <algorithm>

namespace batchfetch {
namespace {

/// Returns the row's URL as it was typed, without any words after it.
QString urlAsTyped(const ListRow &row)
{
    const QStringView typed = trimTyped(row.typed);
    if (!row.url.isEmpty() && typed.startsWith(row.url))
        return row.url;
    return row.note.isEmpty() ? typed.toString() : rowOfLine(typed).url;
}

bool isPartOfLongerUrl(QStringView text, qsizetype start, qsizetype end)
{
    const auto at = [&](qsizetype place) {
        return place >= 0 && place < text.size() ? text[place] : QChar(u' ');
    };
    const auto isAny = [](QChar c, QStringView signs) { return c.isLetterOrNumber() || signs.contains(c); };
    return isAny(at(start - 1), u"/.@") || isAny(at(end), u"/#%=") ||
           (QStringView(u"-_.:?&~+").contains(at(end)) && at(end + 1).isLetterOrNumber());
}

/// Finds the URLs of rows in a text, in order. A missing URL costs a search to the end, so the total work
/// spent on failed searches is limited.
class RowFinder {
public:
    explicit RowFinder(QStringView text) : m_text(text), m_budget(20 * text.size() + 10'000'000) {}

    /// Lines are numbered from 1, and must not decrease from call to call.
    void goToLine(int line)
    {
        for (; m_line < line && !m_linesLeft.isEmpty(); ++m_line)
            takeLine(m_linesLeft);
        m_from = std::max(m_from, m_text.size() - m_linesLeft.size());
    }
    /// Returns a null view if the URL is not found.
    QStringView next(QStringView url, bool isInThisLine)
    {
        const QStringView area = m_text.first(isInThisLine ? endOfLine() : m_text.size());
        if (url.isEmpty() || m_budget < 0)
            return {};
        qsizetype start = area.indexOf(url, m_from);
        while (start >= 0 && isPartOfLongerUrl(area, start, start + url.size()))
            start = area.indexOf(url, start + 1);
        if (start < 0) {
            m_budget -= area.size() - m_from;
            return {};
        }
        m_from = start + url.size();
        return area.sliced(start, url.size());
    }

private:
    qsizetype endOfLine()
    {
        if (m_endOfLine < m_from)
            m_endOfLine = std::find_if(m_text.begin() + m_from, m_text.end(), isLineEnd) - m_text.begin();
        return m_endOfLine;
    }

    QStringView m_text;
    QStringView m_linesLeft = m_text;
    int m_line = 1;
    qsizetype m_from = 0;
    qsizetype m_endOfLine = -1;
    qsizetype m_budget;
};

/// Returns the row's replacement, or an empty string. A path remains a path where possible, so that a staging
/// host does not end up in the list.
QString replacementOf(const ListRow &row, const Replacements &replacements)
{
    const QString place = replacements.value(displayUrl(row.url));
    const bool isPath =
        !place.isEmpty() && trimTyped(row.typed).startsWith(u'/') && !trimTyped(row.typed).startsWith(u"//");
    const auto base = isPath ? parseUrl(row.url) : Problem();
    const bool staysPath = base && place.startsWith(base->origin() + u'/') &&
                           !place.startsWith(base->origin() + QLatin1String("//"));
    return staysPath ? place.sliced(base->origin().size()) : place;
}

void updateLines(QStringView text, const ListRows &rows, const Replacements &replacements, TextUpdate &update)
{
    Splicer splicer(text);
    RowFinder finder(text);
    for (const ListRow &row : rows) {
        // Rows from JSON may have no line number.
        finder.goToLine(row.line);
        const QStringView found = finder.next(urlAsTyped(row), row.line > 0);
        if (const QString place = replacementOf(row, replacements); !place.isEmpty() && !found.isNull()) {
            splicer.replace(found, place);
            ++update.replaced;
        }
    }
    update.text = splicer.finish();
}

/// Replaces URLs only in links, because the same URL may also be a link's text or the id of a feed entry.
void updateMarkup(const QString &text, const ListRows &rows, const Replacements &replacements,
                  TextUpdate &update)
{
    static const QRegularExpression link(
        QStringLiteral(
            R"re((?|\s(?:href|src|url)\s*+=\s*+(?|"\s*+([^"<>]*+)|'\s*+([^'<>]*+)|([^\s"'<>]++)))re"
            R"re(|<(?:\w++:)?(?:loc|link)>\s*+(?|<!\[CDATA\[\s*+([^<>]*?)\]\]>()|([^<>]*+))))re"),
        QRegularExpression::CaseInsensitiveOption);
    QHash<QString, std::pair<QString, qsizetype>> replacementsAndRows;
    for (const ListRow &row : rows) {
        if (const QString place = replacementOf(row, replacements); !place.isEmpty()) {
            auto &entry = replacementsAndRows[urlAsTyped(row)];
            entry = {place, entry.second + 1};
        }
    }
    Splicer splicer(text);
    for (const QRegularExpressionMatch &match : link.globalMatch(text)) {
        const QStringView written =
            QStringView(text).sliced(match.capturedStart(1), match.capturedLength(1)).trimmed();
        const bool isVerbatim = match.hasCaptured(2);
        QString url = written.toString();
        const auto entry = replacementsAndRows.find(
            isVerbatim ? url : url.replace(QLatin1String("&amp;"), QLatin1String("&")));
        if (entry == replacementsAndRows.end())
            continue;
        const QString &place = entry->first;
        splicer.replace(written,
                        isVerbatim ? place : place.toHtmlEscaped().replace(u'\'', QLatin1String("&#39;")));
        update.replaced += std::exchange(entry->second, 0);
    }
    update.text = splicer.finish();
}

CellChange changeOfCell(const QString &cell, const QList<ListRow> &rows, const Replacements &replacements)
{
    CellChange change{cellDisplayText(cell).toString(), {}, linkTarget(cell).toString(), {}};
    change.newLink = change.oldLink;
    Splicer splicer(change.oldText);
    RowFinder finder(change.oldText);
    for (const ListRow &row : rows) {
        const QString place = replacementOf(row, replacements);
        const QStringView found = finder.next(urlAsTyped(row), false);
        const bool isLink = !change.oldLink.isEmpty() &&
                            (row.typed == change.oldLink || isSameRequest(row.url, change.oldLink));
        if (place.isEmpty() || (found.isNull() && !isLink))
            continue;
        ++change.urls;
        if (!found.isNull())
            splicer.replace(found, place);
        if (isLink)
            change.newLink = place;
    }
    change.newText = splicer.finish();
    return change;
}

void updateTable(QStringView text, const TableLayout &layout, const UrlList &list,
                 const Replacements &replacements, TextUpdate &update)
{
    Splicer splicer(text);
    RecordReader reader = rowReaderFor(text, layout);
    qsizetype next = 0;
    QList<QStringView> written;
    for (QStringList cells; reader.next(cells, &written);) {
        QList<ListRow> rows;
        while (next < list.rows.size() && list.rows[next].line <= reader.line())
            rows.append(list.rows[next++]);
        CellChange change = changeOfCell(cells.value(list.urlColumn), rows, replacements);
        if (change.urls == 0)
            continue;
        update.replaced += change.urls;
        const QString content =
            change.newLink.isEmpty() ? change.newText : linkedCell(change.newText, change.newLink);
        const QStringView before = written.at(list.urlColumn);
        const bool wasQuoted = before != cells.at(list.urlColumn);
        QString after = wasQuoted ? before.first(before.indexOf(u'"')).toString() : QString();
        if (wasQuoted)
            after += inQuotes(content);
        else
            appendQuoted(after, content, layout.separator);
        splicer.replace(before, after);
        // A sheet's text omits a hyperlink that equals the cell's text, so there may be one to update.
        if (change.oldLink.isEmpty())
            std::tie(change.oldLink, change.newLink) = std::pair(change.oldText, change.newText);
        if (layout.isSheet)
            update.cells.emplace(CellPosition{reader.line() - 1, static_cast<int>(list.urlColumn)}, change);
    }
    update.text = splicer.finish();
}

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

TextUpdate updateText(const QString &text, const ParsedList &reading, const Replacements &replacements)
{
    const UrlList &list = *reading.list;
    TextUpdate update;
    update.moved = std::count_if(list.rows.begin(), list.rows.end(), [&](const ListRow &row) {
        return !replacementOf(row, replacements).isEmpty();
    });
    const auto layout = list.urlColumn < 0 ? std::nullopt : findTableLayout(text, reading.options);
    if (layout)
        updateTable(text, *layout, list, replacements, update);
    else if (trimInvisible(text).startsWith(u"<!") || !XmlReader::rootOf(text).isEmpty())
        updateMarkup(text, list.rows, replacements, update);
    else
        updateLines(text, list.rows, replacements, update);
    return update;
}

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
