#include "lists/formats/urls_in_text.h"

#include "base/url/host.h"
#include "base/url/web_url.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace batchfetch {
namespace {

bool isNonAsciiPunctuation(QChar c)
{
    return c.unicode() > 0x7f &&
           ((c.isPunct() && c.category() != QChar::Punctuation_Dash) || QStringView(u"｜│＜＞´").contains(c));
}

bool isListSeparator(QChar c)
{
    return c == u',' || c == u';' || c == u'|';
}

bool startsWithEscapedDelimiter(QStringView text)
{
    return text.startsWith(u"&quot;") || text.startsWith(u"&gt;") || text.startsWith(u"&lt;");
}

/// These characters can occur in a URL, and Markdown generators escape them with a backslash.
constexpr QStringView markdownPunctuation = u"_*#&~()";

bool isMarkdownEscape(QStringView text, qsizetype at)
{
    return text[at] == u'\\' && at + 1 < text.size() && markdownPunctuation.contains(text[at + 1]);
}

qsizetype findSpace(QStringView line)
{
    return std::ranges::find_if(line, [](QChar c) { return c.isSpace(); }) - line.begin();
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
    for (const QChar sign : written.contains(u'\\') ? markdownPunctuation : QStringView())
        undo(QStringLiteral("\\") + sign, sign);
    undo(QStringLiteral("&amp;"), QStringLiteral("&"));
    return {url, url, note};
}

/// Returns true if the [ at `bracket` opens an AsciiDoc label, as in URL[label]. `text` starts with the URL.
bool opensLabel(QStringView text, qsizetype bracket)
{
    // Limiting the search keeps the total time linear.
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
    const bool urlContinues = !rest.isEmpty() && (isAsciiLetter(rest.front()) || isAsciiDigit(rest.front()) ||
                                                  QStringView(u"=[%/&#").contains(rest.front()));
    return !urlContinues && (label.isEmpty() || !std::ranges::all_of(label, isAsciiDigit));
}

bool endsInFileExtension(QStringView text)
{
    const qsizetype dot = text.lastIndexOf(u'.');
    const QStringView extension = text.sliced(dot + 1);
    const auto isPlain = [](QChar c) { return isAsciiLetter(c) || isAsciiDigit(c); };
    return dot >= 0 && extension.size() <= 5 && std::ranges::all_of(extension, isPlain) &&
           std::ranges::any_of(extension, isAsciiLetter) && extension != u"com" && extension != u"org" &&
           extension != u"net";
}

/// Returns the position of a label in brackets that starts before `end`, or -1.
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

/// Returns the length of the URL at the start of a line. A query or a file name may contain spaces.
qsizetype urlLength(QStringView line)
{
    const qsizetype space = findSpace(line);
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
            (inJson && c == u'\\' && !isMarkdownEscape(text, end)) || isNonAsciiPunctuation(c) ||
            (c == u'&' && startsWithEscapedDelimiter(text.sliced(end))) ||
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

bool containsSecondUrl(QStringView line)
{
    const qsizetype firstSpace = findSpace(line);
    for (qsizetype start = findHttp(line, 1); start >= 0; start = findHttp(line, start + 1)) {
        if (start > firstSpace || isListSeparator(line[start - 1]) || isNonAsciiPunctuation(line[start - 1]))
            return true;
    }
    return false;
}

bool startsWithDefiniteHost(QStringView text)
{
    const QStringView word = startsWithHost(text) ? urlAt(text, 0) : QStringView();
    return word.startsWith(u"www.", Qt::CaseInsensitive) || word.contains(u'/');
}

bool isLikeDomain(QStringView word)
{
    static const QRegularExpression domain(QStringLiteral(
        R"(\A(?:[a-z0-9-]++\.)++(?!(?:js|ts|py|rb|sh|md|cfg|ini|txt|csv|pdf|xml|json|ya?ml|toml|html?|php|css|)"
        R"(cpp|png|jpe?g|gif|svg|docx?|xlsx?|pptx?|zip|gz)\z)[a-z]{2,}\z)"));
    return word.size() < 256 && domain.match(word.toString()).hasMatch();
}

ListRow rowOfLine(QStringView line)
{
    const qsizetype length = urlLength(line.left(line.indexOf(u'\t')).trimmed());
    const ListRow row = ListRow::of(line.toString());
    return length == line.size() ? row : cutAfter(row, length);
}

ListRow withoutLabel(const ListRow &row)
{
    const qsizetype label = row.url == row.typed ? findLabel(row.url, row.url.size()) : -1;
    return label < 0 ? row : cutAfter(row, label);
}

bool mostLinesFit(QStringView text, const std::function<bool(const QString &)> &fitting)
{
    int lines = 0;
    int fit = 0;
    while (!text.isEmpty() && lines < 100) {
        if (const QStringView line = trimInvisible(takeLine(text));
            !line.isEmpty() && !line.startsWith(u'#')) {
            ++lines;
            fit += fitting(line.left(2000).toString()) ? 1 : 0;
        }
    }
    return fit * 2 > lines;
}

bool isBlank(QStringView text)
{
    return trimInvisible(text).isEmpty();
}

bool isCodeFence(QStringView line)
{
    return (line.startsWith(u"```") || line.startsWith(u"~~~")) && !line.contains(u"://");
}

QList<int> linesOfJsonKey(QStringView text, QStringView quotedKey)
{
    // The key cannot match inside a string, because its quotes would be escaped there.
    QList<int> lines;
    int line = 1;
    for (qsizetype at = text.indexOf(quotedKey); at >= 0; at = text.indexOf(quotedKey)) {
        line += countLineEnds(text.first(at));
        text = text.sliced(at + quotedKey.size());
        if (text.left(20).trimmed().startsWith(u':'))
            lines.append(line);
    }
    return lines;
}

int countLineEnds(QStringView text)
{
    int ends = 0;
    for (qsizetype i = 0; i < text.size(); ++i)
        ends += text[i] == u'\r' || (text[i] == u'\n' && (i == 0 || text[i - 1] != u'\r')) ? 1 : 0;
    return ends;
}

} // namespace batchfetch
