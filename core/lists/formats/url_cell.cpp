#include "lists/formats/url_cell.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/typed_line.h"
#include "lists/formats/urls_in_text.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

// The invisible separator tells it from an arrow that somebody has typed.
constexpr QStringView linkMark = u"\u2063 → ";

bool partsUrls(QChar c)
{
    return c.isSpace() || c == u',' || c == u';' || c == u'|';
}

bool startsLikeUrl(QStringView text, bool paths)
{
    return startsWithHttp(text) || startsWithSureHost(text) || (paths && text.startsWith(u'/'));
}

/// Cut before each http that follows a separator, and before each line that starts like a URL.
QList<QStringView> piecesOf(QStringView cell, bool paths)
{
    QList<QStringView> pieces;
    qsizetype start = 0;
    const auto endPieceAt = [&](qsizetype end) {
        QStringView piece(cell.begin() + std::exchange(start, end), cell.begin() + end);
        while (!piece.isEmpty() && partsUrls(piece.back()))
            piece.chop(1);
        pieces.append(trimTyped(piece));
    };
    for (qsizetype i = 1; i < cell.size() && pieces.size() <= maxListRows; ++i) {
        if (partsUrls(cell[i - 1]) &&
            (isLineEnd(cell[i - 1]) ? startsLikeUrl(cell.sliced(i), paths) : startsWithHttp(cell.sliced(i))))
            endPieceAt(i);
    }
    endPieceAt(cell.size());
    // Words before the first, such as "Images:".
    if (!startsLikeUrl(pieces.first(), paths) && !isMeantAsUrl(pieces.first()) &&
        findHttp(pieces.first()) < 0)
        pieces.removeFirst();
    return pieces;
}

void addRowsOfText(const QString &text, bool paths, ListRows &rows)
{
    const QStringView trimmed = trimTyped(text);
    const bool mayHoldSeveral = std::any_of(trimmed.begin(), trimmed.end(), partsUrls);
    const QList<QStringView> pieces = mayHoldSeveral ? piecesOf(trimmed, paths) : QList<QStringView>();
    if (pieces.size() < 2) {
        rows.append({text, text, {}});
        return;
    }
    for (const QStringView piece : pieces) {
        const QString typed = piece.toString();
        rows.append(startsLikeUrl(piece, paths) ? rowOfLine(piece) : ListRow{typed, typed, {}});
    }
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

QStringView shownText(QStringView cell)
{
    const qsizetype mark = cell.contains(linkMark.front()) ? cell.lastIndexOf(linkMark) : -1;
    return mark < 0 ? cell : cell.first(mark);
}

QStringView linkTarget(QStringView cell)
{
    return cell.mid(shownText(cell).size() + linkMark.size());
}

void addRowsOfCell(const QString &cell, bool paths, ListRows &rows)
{
    const QString target = linkTarget(cell).toString();
    if (target.isEmpty())
        return addRowsOfText(cell, paths, rows);
    const QStringView shown = trimTyped(shownText(cell));
    const bool isAbridged = shown.endsWith(u'…') || shown.endsWith(u"...");
    if (!startsLikeUrl(shown, paths) || isAbridged) {
        rows.append({target, target, {}});
        return;
    }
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
