#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

// The invisible separator distinguishes this from an arrow that the user typed.
constexpr QStringView linkMark = u"\u2063 → ";

bool isUrlSeparator(QChar c)
{
    return c.isSpace() || c == u',' || c == u';' || c == u'|';
}

bool startsLikeUrl(QStringView text, bool paths)
{
    return startsWithHttp(text) || startsWithDefiniteHost(text) || (paths && text.startsWith(u'/'));
}

/// Splits a cell before each http that follows a separator, and before each line that starts like a URL.
QList<QStringView> piecesOf(QStringView cell, bool paths)
{
    QList<QStringView> pieces;
    qsizetype start = 0;
    const auto endPieceAt = [&](qsizetype end) {
        QStringView piece(cell.begin() + std::exchange(start, end), cell.begin() + end);
        while (!piece.isEmpty() && isUrlSeparator(piece.back()))
            piece.chop(1);
        pieces.append(trimTyped(piece));
    };
    for (qsizetype i = 1; i < cell.size() && pieces.size() <= maxListRows; ++i) {
        if (isUrlSeparator(cell[i - 1]) &&
            (isLineEnd(cell[i - 1]) ? startsLikeUrl(cell.sliced(i), paths) : startsWithHttp(cell.sliced(i))))
            endPieceAt(i);
    }
    endPieceAt(cell.size());
    // Drop any words before the first URL, such as "Images:".
    if (!startsLikeUrl(pieces.first(), paths) && !isMeantAsUrl(pieces.first()) &&
        findHttp(pieces.first()) < 0)
        pieces.removeFirst();
    return pieces;
}

/// Drops the line breaks of a URL that has been wrapped, as browsers do. Words on further lines are a remark.
ListRow rowOfSingleUrl(const QString &cell, bool paths)
{
    QStringView rest = trimTyped(cell);
    if (std::ranges::none_of(rest, isLineEnd) || !startsLikeUrl(rest, paths))
        return ListRow::of(cell);
    ListRow row{cell, takeLine(rest).trimmed().toString(), Text::tr("Removed a line break.")};
    while (!rest.isEmpty()) {
        const QStringView line = takeLine(rest).trimmed();
        if (line.contains(u' '))
            return {cell, row.url, Text::tr("The text after the URL was left out.")};
        row.url += line;
    }
    return row;
}

void addRowsOfText(const QString &text, bool paths, ListRows &rows)
{
    const QStringView trimmed = trimTyped(text);
    const bool mayHoldSeveral = std::ranges::any_of(trimmed, isUrlSeparator);
    const QList<QStringView> pieces = mayHoldSeveral ? piecesOf(trimmed, paths) : QList<QStringView>();
    if (pieces.size() < 2)
        return rows.append(rowOfSingleUrl(text, paths));
    for (const QStringView piece : pieces)
        rows.append(startsLikeUrl(piece, paths) ? rowOfLine(piece) : ListRow::of(piece.toString()));
}

} // namespace

bool isSameRequest(QStringView one, QStringView other)
{
    const auto first = parseUrl(one);
    const auto second = parseUrl(other);
    return first && second && first->authority() == second->authority() &&
           first->toQUrl().url(QUrl::RemoveScheme) == second->toQUrl().url(QUrl::RemoveScheme) &&
           (first->secure == second->secure || !startsWithHttp(one));
}

QString linkedCell(QStringView shown, QStringView target)
{
    return shown.toString().append(linkMark).append(target);
}

QStringView cellDisplayText(QStringView cell)
{
    const qsizetype mark = cell.contains(linkMark.front()) ? cell.lastIndexOf(linkMark) : -1;
    return mark < 0 ? cell : cell.first(mark);
}

QStringView linkTarget(QStringView cell)
{
    return cell.mid(cellDisplayText(cell).size() + linkMark.size());
}

void addRowsOfCell(const QString &cell, bool paths, ListRows &rows)
{
    const QString target = linkTarget(cell).toString();
    if (target.isEmpty())
        return addRowsOfText(cell, paths, rows);
    const QStringView shown = trimTyped(cellDisplayText(cell));
    const bool isShortened = shown.endsWith(u'…') || shown.endsWith(u"...");
    if (!startsLikeUrl(shown, paths) || isShortened)
        return rows.append(ListRow::of(target));
    const qsizetype first = rows.size();
    addRowsOfText(shown.toString(), paths, rows);
    if (std::none_of(ListRows::Iterator(rows, first), rows.end(),
                     [&](const ListRow &row) { return isSameRequest(row.url, target); })) {
        ListRow row = rows[first];
        appendSentence(
            row.note,
            Text::tr("The cell's hyperlink, to %1, was not fetched.").arg(excerpt(displayUrl(target))));
        rows.replace(first, row);
    }
}

bool isMeantAsUrl(QStringView cell)
{
    static const QRegularExpression start(
        QStringLiteral(
            R"(\A(?:[a-z]{0,8} ?[:;]? ?//|[a-z]{2,8}:[/\\]|h?t+ps?[:;/]\S*\.\w|mailto:|tel:\S|(?:www[.,]|/\w)\S*+\z))"),
        QRegularExpression::CaseInsensitiveOption);
    return start.match(trimTyped(cell).left(100).toString()).hasMatch() ||
           (cell.contains(u"://") && isNonWebLink(trimTyped(cell)));
}

} // namespace batchfetch
