#include "lists/formats/urls_in_text.h"

#include "base/url/host.h"
#include "base/url/web_url.h"

#include <algorithm>
#include <array>

namespace batchfetch {
namespace {

bool isForeignPunctuation(QChar c)
{
    return c.unicode() > 0x7f &&
           ((c.isPunct() && c.category() != QChar::Punctuation_Dash) || QStringView(u"｜│＜＞´").contains(c));
}

bool isListSeparator(QChar c)
{
    return c == u',' || c == u';' || c == u'|';
}

bool startsWithEscapedMark(QStringView text)
{
    return text.startsWith(u"&quot;") || text.startsWith(u"&gt;") || text.startsWith(u"&lt;");
}

/// Those that Markdown's writers put a backslash before, and that may stand in a URL.
constexpr QStringView markdownSigns = u"_*#&~()";

bool isMarkdownEscape(QStringView text, qsizetype at)
{
    return text[at] == u'\\' && at + 1 < text.size() && markdownSigns.contains(text[at + 1]);
}

ListRow unescapedRow(QStringView written)
{
    QString url = written.toString();
    QString note;
    const auto undo = [&](const QString &escape, const QString &sign) {
        if (!url.contains(escape))
            return;
        url.replace(escape, sign);
        appendSentence(note, Text::tr("Changed %1 to %2.").arg(escape, sign));
    };
    for (const QChar sign : written.contains(u'\\') ? markdownSigns : QStringView())
        undo(QStringLiteral("\\") + sign, sign);
    undo(QStringLiteral("&amp;"), QStringLiteral("&"));
    return {url, url, note};
}

} // namespace

qsizetype findHttp(QStringView text, qsizetype from)
{
    for (qsizetype mark = text.indexOf(u"://", from); mark >= 0; mark = text.indexOf(u"://", mark + 3)) {
        for (const qsizetype start : {mark - 5, mark - 4}) {
            if (start >= from && startsWithHttp(text.sliced(start)))
                return start;
        }
    }
    return -1;
}

qsizetype countHttp(QStringView text)
{
    qsizetype count = 0;
    for (qsizetype start = findHttp(text); start >= 0; start = findHttp(text, start + 1))
        ++count;
    return count;
}

QStringView urlAt(QStringView text, qsizetype start)
{
    constexpr QStringView openers = u"([{";
    constexpr QStringView closers = u")]}";
    const bool inApostrophes = start > 0 && text[start - 1] == u'\'';
    const bool inJson = QStringView(u"[{\"").contains(text.front());
    std::array<qsizetype, 3> depth{};
    qsizetype end = start;
    for (; end < text.size(); ++end) {
        const QChar c = text[end];
        if (c.isLetterOrNumber())
            continue;
        if (c.isSpace() || QStringView(u"<>\"`").contains(c) || (inApostrophes && c == u'\'') ||
            (inJson && c == u'\\' && !isMarkdownEscape(text, end)) || isForeignPunctuation(c) ||
            (c == u'&' && startsWithEscapedMark(text.sliced(end))) ||
            (c == u'[' && opensLabel(text.sliced(start), end - start)) ||
            (isListSeparator(c) && startsWithHttp(text.sliced(end + 1))))
            break;
        if (const qsizetype opener = openers.indexOf(c); opener >= 0)
            ++depth[opener];
        else if (const qsizetype closer = closers.indexOf(c); closer >= 0 && --depth[closer] < 0)
            break;
    }
    QStringView url = text.sliced(start, end - start);
    while (QStringView(u".,;:!?*\\'|").contains(url.back()))
        url.chop(1);
    return url;
}

qsizetype addUrlsInText(QStringView line, ListRows &rows)
{
    QString unescaped;
    if (line.contains(u":\\/\\/") || line.contains(u"\\u0026")) {
        unescaped = line.toString().replace(QLatin1String("\\/"), QLatin1String("/"));
        line = unescaped.replace(QLatin1String("\\u0026"), QLatin1String("&"));
    }
    qsizetype found = 0;
    for (qsizetype start = findHttp(line); start >= 0 && found <= maxListRows; ++found) {
        const QStringView url = urlAt(line, start);
        start = findHttp(line, start + url.size());
        rows.append(unescapedRow(url));
    }
    return found;
}

bool holdsSecondUrl(QStringView line)
{
    const qsizetype firstSpace =
        std::find_if(line.begin(), line.end(), [](QChar c) { return c.isSpace(); }) - line.begin();
    for (qsizetype start = findHttp(line, 1); start >= 0; start = findHttp(line, start + 1)) {
        if (start > firstSpace || isListSeparator(line[start - 1]) || isForeignPunctuation(line[start - 1]))
            return true;
    }
    return false;
}

bool opensLabel(QStringView text, qsizetype bracket)
{
    // Bounds each look, which keeps any input linear.
    constexpr qsizetype reach = 200;
    const QStringView before = text.first(bracket).right(reach);
    const QStringView after = text.mid(bracket + 1, reach);
    const qsizetype nameStart = std::max(before.lastIndexOf(u'?'), before.lastIndexOf(u'&'));
    const bool inNameOrAtValue = nameStart > before.lastIndexOf(u'=') || before.endsWith(u'=');
    const bool opensHost = before.endsWith(u"//") || before.endsWith(u'@');
    if (before.isEmpty() || inNameOrAtValue || opensHost || before.endsWith(u'['))
        return false;
    const qsizetype closing = after.indexOf(u']');
    if (closing < 0)
        return after.contains(u' ');
    const QStringView label = after.first(closing);
    QStringView rest = after.sliced(closing + 1);
    if (rest.startsWith(u'.') || rest.startsWith(u'?'))
        rest = rest.sliced(1);
    const bool urlGoesOn = !rest.isEmpty() && (isAsciiLetter(rest.front()) || isAsciiDigit(rest.front()) ||
                                               QStringView(u"=[%/&#").contains(rest.front()));
    return !urlGoesOn && (label.isEmpty() || !std::all_of(label.begin(), label.end(), isAsciiDigit));
}

bool startsWithSureHost(QStringView text)
{
    const QStringView word = startsWithHost(text) ? urlAt(text, 0) : QStringView();
    return word.startsWith(u"www.", Qt::CaseInsensitive) || word.contains(u'/');
}

} // namespace batchfetch
