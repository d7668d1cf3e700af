#include "lists/update/text_update.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/table_layout.h"
#include "lists/formats/typed_line.h"
#include "lists/formats/url_cell.h"
#include "lists/formats/xml_reader.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// A text with some of its pieces replaced, from left to right.
class Splicer {
public:
    explicit Splicer(QStringView text) : m_text(text) {}

    void replace(QStringView piece, QStringView with)
    {
        const qsizetype start = piece.begin() - m_text.begin();
        m_result.append(m_text.sliced(m_copied, start - m_copied)).append(with);
        m_copied = start + piece.size();
    }
    QString finish() { return std::move(m_result.append(m_text.sliced(m_copied))); }

private:
    QStringView m_text;
    QString m_result;
    qsizetype m_copied = 0;
};

/// Without any words after it.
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

/// Finds rows in a text one after another. A row that is not there costs a search to the end, so only so many
/// of those are made.
class RowFinder {
public:
    explicit RowFinder(QStringView text) : m_text(text), m_effortLeft(20 * text.size() + 10'000'000) {}

    /// Lines start at 1, and must not fall.
    void goToLine(int line)
    {
        for (; m_line < line && !m_linesLeft.isEmpty(); ++m_line)
            takeLine(m_linesLeft);
        m_from = std::max(m_from, m_text.size() - m_linesLeft.size());
    }
    /// Null if it is not there.
    QStringView next(QStringView url, bool isInThisLine)
    {
        const QStringView area = m_text.first(isInThisLine ? endOfLine() : m_text.size());
        if (url.isEmpty() || m_effortLeft < 0)
            return {};
        qsizetype start = area.indexOf(url, m_from);
        while (start >= 0 && isPartOfLongerUrl(area, start, start + url.size()))
            start = area.indexOf(url, start + 1);
        if (start < 0) {
            m_effortLeft -= area.size() - m_from;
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
    qsizetype m_effortLeft;
};

/// Empty if it has not moved. A path stays one if it can, so that no staging host gets into the list.
QString newPlaceOf(const ListRow &row, const Moves &moves)
{
    const QString place = moves.value(displayUrl(row.url));
    const bool isPath =
        !place.isEmpty() && trimTyped(row.typed).startsWith(u'/') && !trimTyped(row.typed).startsWith(u"//");
    const auto base = isPath ? parseUrl(row.url) : Problem();
    const bool staysPath = base && place.startsWith(base->origin() + u'/') &&
                           !place.startsWith(base->origin() + QLatin1String("//"));
    return staysPath ? place.sliced(base->origin().size()) : place;
}

void updateLines(QStringView text, const ListRows &rows, const Moves &moves, TextUpdate &update)
{
    Splicer splicer(text);
    RowFinder finder(text);
    for (const ListRow &row : rows) {
        // JSON gives its rows no lines.
        finder.goToLine(row.line);
        const QStringView found = finder.next(urlAsTyped(row), row.line > 0);
        if (const QString place = newPlaceOf(row, moves); !place.isEmpty() && !found.isNull()) {
            splicer.replace(found, place);
            ++update.replaced;
        }
    }
    update.text = splicer.finish();
}

/// Only where a URL is a link: the same one may also be a link's text, or the id of a feed's entry.
void updateMarkup(const QString &text, const ListRows &rows, const Moves &moves, TextUpdate &update)
{
    static const QRegularExpression link(
        QStringLiteral(
            R"re((?|\s(?:href|src|url)\s*+=\s*+(?|"\s*+([^"<>]*+)|'\s*+([^'<>]*+)|([^\s"'<>]++)))re"
            R"re(|<(?:\w++:)?(?:loc|link)>\s*+(?|<!\[CDATA\[\s*+([^<>]*?)\]\]>()|([^<>]*+))))re"),
        QRegularExpression::CaseInsensitiveOption);
    QHash<QString, std::pair<QString, qsizetype>> placesAndRows;
    for (const ListRow &row : rows) {
        if (const QString place = newPlaceOf(row, moves); !place.isEmpty()) {
            auto &entry = placesAndRows[urlAsTyped(row)];
            entry = {place, entry.second + 1};
        }
    }
    Splicer splicer(text);
    for (const QRegularExpressionMatch &match : link.globalMatch(text)) {
        const QStringView written =
            QStringView(text).sliced(match.capturedStart(1), match.capturedLength(1)).trimmed();
        const bool isVerbatim = match.hasCaptured(2);
        QString url = written.toString();
        const auto entry =
            placesAndRows.find(isVerbatim ? url : url.replace(QLatin1String("&amp;"), QLatin1String("&")));
        if (entry == placesAndRows.end())
            continue;
        const QString &place = entry->first;
        splicer.replace(written,
                        isVerbatim ? place : place.toHtmlEscaped().replace(u'\'', QLatin1String("&#39;")));
        update.replaced += std::exchange(entry->second, 0);
    }
    update.text = splicer.finish();
}

CellChange changeOfCell(const QString &cell, const QList<ListRow> &rows, const Moves &moves)
{
    CellChange change{shownText(cell).toString(), {}, linkTarget(cell).toString(), {}};
    change.newLink = change.oldLink;
    Splicer splicer(change.oldText);
    RowFinder finder(change.oldText);
    for (const ListRow &row : rows) {
        const QString place = newPlaceOf(row, moves);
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

void updateTable(QStringView text, const TableLayout &layout, const UrlList &list, const Moves &moves,
                 TextUpdate &update)
{
    Splicer splicer(text);
    RecordReader reader = readerOfRows(text, layout);
    qsizetype next = 0;
    QList<QStringView> written;
    for (QStringList cells; reader.next(cells, &written);) {
        QList<ListRow> rows;
        while (next < list.rows.size() && list.rows[next].line <= reader.line())
            rows.append(list.rows[next++]);
        CellChange change = changeOfCell(cells.value(list.urlColumn), rows, moves);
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
        // A sheet's text does not repeat a hyperlink that is the cell's own text.
        if (change.oldLink.isEmpty())
            std::tie(change.oldLink, change.newLink) = std::pair(change.oldText, change.newText);
        if (layout.isSheet)
            update.cells.emplace(CellPlace{reader.line() - 1, static_cast<int>(list.urlColumn)}, change);
    }
    update.text = splicer.finish();
}

} // namespace

TextUpdate updateText(const QString &text, const ParsedList &reading, const Moves &moves)
{
    const UrlList &list = *reading.list;
    TextUpdate update;
    update.moved = std::count_if(list.rows.begin(), list.rows.end(),
                                 [&](const ListRow &row) { return !newPlaceOf(row, moves).isEmpty(); });
    const auto layout = list.urlColumn < 0 ? std::nullopt : findTableLayout(text, reading.options);
    if (layout)
        updateTable(text, *layout, list, moves, update);
    else if (trimInvisible(text).startsWith(u"<!") || !XmlReader::rootOf(text).isEmpty())
        updateMarkup(text, list.rows, moves, update);
    else
        updateLines(text, list.rows, moves, update);
    return update;
}

} // namespace batchfetch
