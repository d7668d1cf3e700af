#include "lists/update/text_update.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/formats.h"
#include "lists/formats/urls_in_text.h"
#include "lists/formats/xml_reader.h"

#include <QRegularExpression>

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
    const QString newUrl = replacements.value(displayUrl(row.url));
    const bool isPath =
        !newUrl.isEmpty() && trimTyped(row.typed).startsWith(u'/') && !trimTyped(row.typed).startsWith(u"//");
    const auto base = isPath ? parseUrl(row.url) : Problem();
    const bool staysPath = base && newUrl.startsWith(base->origin() + u'/') &&
                           !newUrl.startsWith(base->origin() + QLatin1String("//"));
    return staysPath ? newUrl.sliced(base->origin().size()) : newUrl;
}

bool fillsItsLine(QStringView text, QStringView piece)
{
    return (piece.begin() == text.begin() || isLineEnd(*(piece.begin() - 1))) &&
           (piece.end() == text.end() || isLineEnd(*piece.end()));
}

void updateLines(const QString &text, const ParsedList &reading, const Replacements &replacements,
                 TextUpdate &update)
{
    const ListRows &rows = reading.list->rows;
    Splicer splicer(text);
    const QString searched = isMarkdown(reading.options) && !expectsTable(reading.options)
                                 ? withoutCodeAndLinkTexts(text, reading.options)
                                 : text;
    RowFinder finder(searched);
    // In Markdown, a link's target may be defined further down, and several rows may share it.
    std::vector<std::pair<int, qsizetype>> order;
    for (qsizetype index = 0; index < rows.size(); ++index)
        order.emplace_back(isMarkdown(reading.options) ? rows[index].line : 0, index);
    std::ranges::sort(order);
    qsizetype last = -1;
    for (const auto &[line, index] : order) {
        const ListRow row = rows[index];
        // Rows from JSON may have no line number.
        finder.goToLine(row.line);
        const QStringView found = finder.next(urlAsTyped(row), row.line > 0);
        if (const qsizetype before = std::exchange(last, index); found.isNull() && line > 0 && before >= 0)
            update.replaced.setBit(index, rows[before] == row && update.replaced[before]);
        if (const QString newUrl = replacementOf(row, replacements); !newUrl.isEmpty() && !found.isNull()) {
            // A CSV file with one column is read as lines, but a spreadsheet would split the new URL.
            const bool needsQuotes = expectsTable(reading.options) && fillsItsLine(searched, found) &&
                                     (newUrl.contains(u',') || newUrl.contains(u';'));
            splicer.replace(QStringView(text).sliced(found.data() - searched.data(), found.size()),
                            needsQuotes ? inQuotes(newUrl) : newUrl);
            update.replaced.setBit(index);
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
    QHash<QString, std::pair<QString, QList<qsizetype>>> replacementsAndRows;
    for (qsizetype index = 0; index < rows.size(); ++index) {
        if (const QString newUrl = replacementOf(rows[index], replacements); !newUrl.isEmpty()) {
            auto &entry = replacementsAndRows[urlAsTyped(rows[index])];
            entry.first = newUrl;
            entry.second.append(index);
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
        const QString &newUrl = entry->first;
        splicer.replace(written,
                        isVerbatim ? newUrl : newUrl.toHtmlEscaped().replace(u'\'', QLatin1String("&#39;")));
        for (const qsizetype index : std::exchange(entry->second, {}))
            update.replaced.setBit(index);
    }
    update.text = splicer.finish();
}

/// `indexes` are the rows that the cell's record gave.
CellChange changeOfCell(const QString &cell, const ListRows &rows, const QList<qsizetype> &indexes,
                        const Replacements &replacements)
{
    CellChange change{cellDisplayText(cell).toString(), {}, linkTarget(cell).toString(), {}};
    change.newLink = change.oldLink;
    Splicer splicer(change.oldText);
    RowFinder finder(change.oldText);
    for (const qsizetype index : indexes) {
        const ListRow row = rows[index];
        const QString newUrl = replacementOf(row, replacements);
        const QStringView found = finder.next(urlAsTyped(row), false);
        const bool isLink = !change.oldLink.isEmpty() &&
                            (row.typed == change.oldLink || isSameRequest(row.url, change.oldLink));
        if (newUrl.isEmpty() || (found.isNull() && !isLink))
            continue;
        change.rows.append(index);
        if (!found.isNull())
            splicer.replace(found, newUrl);
        if (isLink)
            change.newLink = newUrl;
    }
    change.newText = splicer.finish();
    return change;
}

/// Returns the changed cell as it is to be written. It keeps its quotes if it had any.
QString writtenCell(const CellChange &change, QStringView written, const QString &cell, QChar separator)
{
    const QString content =
        change.newLink.isEmpty() ? change.newText : linkedCell(change.newText, change.newLink);
    if (written != cell)
        return written.first(written.indexOf(u'"')).toString() + inQuotes(content);
    QString after;
    appendQuoted(after, content, separator);
    return after;
}

/// Returns the columns in ascending order.
QList<qsizetype> urlColumnsOf(const ParsedList &reading)
{
    const auto named = findColumns(reading.list->tableColumns, reading.options.urlColumns);
    QList<qsizetype> columns = named && !named->isEmpty() ? *named : QList{reading.list->urlColumn};
    std::ranges::sort(columns);
    return columns;
}

void updateTable(QStringView text, const TableLayout &layout, const ParsedList &reading,
                 const Replacements &replacements, TextUpdate &update)
{
    const ListRows &rows = reading.list->rows;
    const QList<qsizetype> columns = urlColumnsOf(reading);
    Splicer splicer(text);
    RecordReader reader = rowReaderFor(text, layout);
    qsizetype next = 0;
    QList<QStringView> written;
    for (QStringList cells; reader.next(cells, &written);) {
        QList<qsizetype> indexes;
        while (next < rows.size() && rows[next].line <= reader.line())
            indexes.append(next++);
        for (const qsizetype column : columns) {
            CellChange change = changeOfCell(cells.value(column), rows, indexes, replacements);
            if (change.rows.isEmpty())
                continue;
            for (const qsizetype index : std::as_const(change.rows))
                update.replaced.setBit(index);
            indexes.removeIf([&](qsizetype index) { return update.replaced.testBit(index); });
            splicer.replace(written.at(column),
                            writtenCell(change, written.at(column), cells.at(column), layout.separator));
            // A sheet's text omits a hyperlink that equals the cell's text, so there may be one to update.
            if (change.oldLink.isEmpty())
                std::tie(change.oldLink, change.newLink) = std::pair(change.oldText, change.newText);
            if (layout.isSheet)
                update.cells.emplace(CellPosition{reader.line() - 1, static_cast<int>(column)}, change);
        }
    }
    update.text = splicer.finish();
}

} // namespace

TextUpdate updateText(const QString &text, const ParsedList &reading, const Replacements &replacements)
{
    const UrlList &list = *reading.list;
    TextUpdate update{.text = {}, .replaced = QBitArray(list.rows.size())};
    update.moved = std::count_if(list.rows.begin(), list.rows.end(), [&](const ListRow &row) {
        return !replacementOf(row, replacements).isEmpty();
    });
    const auto layout = list.urlColumn < 0 ? std::nullopt : findTableLayout(text, reading.options);
    if (layout)
        updateTable(text, *layout, reading, replacements, update);
    else if (!isMarkdown(reading.options) &&
             (trimInvisible(text).startsWith(u"<!") || !XmlReader::rootOf(text).isEmpty()))
        updateMarkup(text, list.rows, replacements, update);
    else
        updateLines(text, reading, replacements, update);
    return update;
}

} // namespace batchfetch
