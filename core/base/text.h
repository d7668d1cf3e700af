#pragma once

#include <QCoreApplication>
#include <QStringList>

#include <algorithm>
#include <chrono>

namespace batchfetch {

/// The translation context of code that is not a QObject.
class Text {
    Q_DECLARE_TR_FUNCTIONS(batchfetch::Text)
};

/// Returns a text such as "1,204".
QString formatCount(qint64 count);
/// Returns `one` or `many`, with the count in place of %1.
QString counted(qint64 count, const QString &one, const QString &many);
/// Appends counted(count, one, many) to `notices`, unless `count` is 0 or less.
void addCountNotice(QStringList &notices, qsizetype count, const QString &one, const QString &many);
/// Returns a text such as "a.csv and 2 more", or only `first` if the count is 1.
QString firstAndOthers(const QString &first, qint64 count);
/// Returns a text such as "0.25 s".
QString formatSeconds(std::chrono::milliseconds time);
/// Returns, for example, "0.4 s", "12 s", "3 min 20 s" or "2 h 5 min".
QString formatElapsed(std::chrono::milliseconds time);
/// Returns the current time in the form "2026-01-31T23:59:59Z".
QString timestampOfNow();

/// Returns "the disk is full", followed by the system's own message.
QString diskIsFull(const QString &systemReason);

void appendSentence(QString &text, const QString &sentence);

/// Quotes the text and doubles each quote in it, as CSV and formulas require.
QString inQuotes(QStringView text);
/// Appends one cell, quoted according to RFC 4180 if necessary.
void appendQuoted(QString &record, QStringView cell, QChar separator);

/// Replaces control characters and direction overrides with visible marks, so that text from a server or a
/// list cannot control a terminal or break a line.
QString printable(QStringView text);
/// Like printable(), but it also shortens the text for use in a sentence.
QString excerpt(QStringView text, qsizetype maxLength = 200);

/// Removes surrounding spaces and invisible format characters.
QStringView trimInvisible(QStringView text);
/// Like trimInvisible(), but it also removes one enclosing pair of quotes or angle brackets.
QStringView trimTyped(QStringView text);

/// Returns a text such as "links.csv:12", or only the source if the line is 0.
inline QString foundAt(const QString &source, int line)
{
    return line > 0 ? QString(source + u':' + QString::number(line)) : source;
}

constexpr bool isAsciiDigit(QChar c)
{
    return c >= u'0' && c <= u'9';
}

constexpr bool isAsciiLetter(QChar c)
{
    return (c >= u'a' && c <= u'z') || (c >= u'A' && c <= u'Z');
}

constexpr bool isLineEnd(QChar c)
{
    return c == u'\n' || c == u'\r';
}

/// Removes the first line from `text`, and returns it without its CR, LF or CRLF.
inline QStringView takeLine(QStringView &text)
{
    const QStringView line(text.begin(), std::ranges::find_if(text, isLineEnd));
    text = text.sliced(line.size());
    text = text.mid(text.startsWith(u"\r\n") ? 2 : 1);
    return line;
}

/// Builds a copy of a text with some pieces replaced.
class Splicer {
public:
    explicit Splicer(QStringView text) : m_rest(text) {}
    /// `piece` is a view into the text. It is ignored if it starts before the end of the previous piece.
    void replace(QStringView piece, QStringView with);
    QString finish() { return std::move(m_result.append(m_rest)); }

private:
    QStringView m_rest;
    QString m_result;
};

} // namespace batchfetch
