#include "list/urls_in_text.h"

#include "url/web_url.h"

#include <algorithm>
#include <array>

namespace batchfetch {
namespace {

bool isForeignPunctuation(QChar c)
{
    return c.unicode() > 0x7f && c.isPunct() && c.category() != QChar::Punctuation_Dash;
}

bool isListSeparator(QChar c)
{
    return c == u',' || c == u';';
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
            (inJson && c == u'\\') || isForeignPunctuation(c) ||
            (isListSeparator(c) && startsWithHttp(text.sliced(end + 1))))
            break;
        if (const qsizetype opener = openers.indexOf(c); opener >= 0)
            ++depth[opener];
        else if (const qsizetype closer = closers.indexOf(c); closer >= 0 && --depth[closer] < 0)
            break;
    }
    QStringView url = text.sliced(start, end - start);
    while (QStringView(u".,;:!?*\\").contains(url.back()))
        url.chop(1);
    return url;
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

} // namespace batchfetch
