#include "lists/formats/typed_line.h"

#include "base/url/web_url.h"
#include "lists/formats/urls_in_text.h"

#include <algorithm>

namespace batchfetch {
namespace {

bool endsInFileExtension(QStringView text)
{
    const qsizetype dot = text.lastIndexOf(u'.');
    const QStringView extension = text.sliced(dot + 1);
    const auto isPlain = [](QChar c) { return isAsciiLetter(c) || isAsciiDigit(c); };
    return dot >= 0 && extension.size() <= 5 && std::all_of(extension.begin(), extension.end(), isPlain) &&
           std::any_of(extension.begin(), extension.end(), isAsciiLetter) && extension != u"com" &&
           extension != u"org" && extension != u"net";
}

/// Where a label in brackets starts before `end`, or -1.
qsizetype findLabel(QStringView line, qsizetype end)
{
    const qsizetype bracket = line.first(end).lastIndexOf(u'[');
    return bracket >= 0 && opensLabel(line, bracket) ? bracket : -1;
}

ListRow cutAfter(ListRow row, qsizetype length)
{
    row.url = row.typed.first(length);
    row.note = Text::tr("The text after the URL was left out.");
    return row;
}

/// How much of a line that starts with a URL belongs to that URL.
qsizetype urlLength(QStringView line)
{
    const qsizetype space =
        std::find_if(line.begin(), line.end(), [](QChar c) { return c.isSpace(); }) - line.begin();
    if (space == line.size())
        return space;
    if (const qsizetype label = findLabel(line, space); label >= 0)
        return label;
    const QStringView before = line.first(space);
    const bool inPath = before.indexOf(u'/', startsWithHttp(line) ? line.indexOf(u':') + 3 : 0) >= 0;
    const bool inFileName =
        inPath && (endsInFileExtension(line) || endsInFileExtension(line.left(line.indexOf(u'?'))));
    return !before.contains(u'#') && (before.contains(u'?') || inFileName) ? line.size() : space;
}

} // namespace

ListRow rowOfLine(QStringView line)
{
    const QString typed = line.toString();
    const qsizetype length = urlLength(line.left(line.indexOf(u'\t')).trimmed());
    const ListRow whole{typed, typed, {}};
    return length == line.size() ? whole : cutAfter(whole, length);
}

ListRow withoutLabel(const ListRow &row)
{
    const qsizetype label = row.url == row.typed ? findLabel(row.url, row.url.size()) : -1;
    return label < 0 ? row : cutAfter(row, label);
}

} // namespace batchfetch
