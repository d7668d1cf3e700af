#include "base/text.h"

#include <QDateTime>
#include <QLocale>

#include <algorithm>

#include <array>

namespace batchfetch {
namespace {

bool isInvisible(QChar c)
{
    return c.isSpace() || (c.unicode() > 0x7f && c.category() == QChar::Other_Format);
}

bool isDirectionOverride(QChar c)
{
    return (c >= u'\u202a' && c <= u'\u202e') || (c >= u'\u2066' && c <= u'\u2069');
}

} // namespace

QString formatCount(qint64 count)
{
    return QLocale(QLocale::English).toString(count);
}

QString counted(qint64 count, const QString &one, const QString &many)
{
    return (count == 1 ? one : many).arg(formatCount(count));
}

QString firstAndOthers(const QString &first, qint64 count)
{
    return count == 1 ? first : Text::tr("%1 and %2 more").arg(first, formatCount(count - 1));
}

QString formatSeconds(std::chrono::milliseconds time)
{
    return Text::tr("%1 s").arg(std::chrono::duration<double>(time).count(), 0, 'g', 10);
}

QString diskIsFull(const QString &systemReason)
{
    return Text::tr("the disk is full (%1)").arg(systemReason);
}

void appendSentence(QString &text, const QString &sentence)
{
    if (text.isEmpty())
        text = sentence;
    else if (!sentence.isEmpty())
        text += u' ' + sentence;
}

QString inQuotes(QStringView text)
{
    return u'"' + text.toString().replace(u'"', QLatin1String(R"("")")) + u'"';
}

void appendQuoted(QString &record, QStringView cell, QChar separator)
{
    if (std::ranges::any_of(cell, [&](QChar c) { return c == separator || c == u'"' || isLineEnd(c); }))
        record += inQuotes(cell);
    else
        record += cell;
}

QString printable(QStringView text)
{
    QString shown = text.toString();
    for (QChar &c : shown) {
        if (c.isSpace())
            c = u' ';
        else if (c.category() == QChar::Other_Control || isDirectionOverride(c))
            c = QChar::ReplacementCharacter;
    }
    return shown;
}

QString excerpt(QStringView text, qsizetype maxLength)
{
    return text.size() <= maxLength ? printable(text) : printable(text.first(maxLength)) + u'…';
}

QStringView trimInvisible(QStringView text)
{
    while (!text.isEmpty() && isInvisible(text.front()))
        text = text.sliced(1);
    while (!text.isEmpty() && isInvisible(text.back()))
        text.chop(1);
    return text;
}

QStringView trimTyped(QStringView text)
{
    constexpr QStringView openers = u"\"'<“‘„«`";
    constexpr QStringView closers = u"\"'>”’“»`";
    text = trimInvisible(text);
    if (text.size() < 2)
        return text;
    const qsizetype pair = openers.indexOf(text.front());
    if (pair < 0 || text.back() != closers[pair])
        return text;
    // In <a href=…>…</a> or "one" "two" the outer marks are not a pair.
    const QStringView inner = text.sliced(1).chopped(1);
    return inner.contains(closers[pair]) ? text : trimInvisible(inner);
}

void Splicer::replace(QStringView piece, QStringView with)
{
    if (piece.begin() < m_rest.begin())
        return;
    m_result.append(QStringView(m_rest.begin(), piece.begin())).append(with);
    m_rest = QStringView(piece.end(), m_rest.end());
}

void addCountNotice(QStringList &notices, qsizetype count, const QString &one, const QString &many)
{
    if (count > 0)
        notices.append(counted(count, one, many));
}

QString formatElapsed(std::chrono::milliseconds time)
{
    using namespace std::chrono_literals;
    const qint64 seconds = std::chrono::round<std::chrono::seconds>(time).count();
    if (time < 100ms)
        return Text::tr("%1 ms").arg(time.count());
    if (seconds < 10)
        return Text::tr("%1 s").arg(std::chrono::duration<double>(time).count(), 0, 'f', 1);
    if (seconds < 60)
        return Text::tr("%1 s").arg(seconds);
    if (seconds < 3600)
        return Text::tr("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
    return Text::tr("%1 h %2 min").arg(seconds / 3600).arg(seconds / 60 % 60);
}

QString timestampOfNow()
{
    // Formatting a time costs more than judging a row, so it is done only once a second.
    thread_local qint64 second = 0;
    // It is no QString, because MinGW destroys a thread's variables after it has freed their memory.
    thread_local std::array<char, 32> text{};
    if (const qint64 now = QDateTime::currentSecsSinceEpoch(); std::exchange(second, now) != now)
        qstrncpy(text.data(), qPrintable(QDateTime::currentDateTimeUtc().toString(Qt::ISODate)), text.size());
    return QLatin1String(text.data());
}

} // namespace batchfetch
