#include "lists/office/cell_text.h"

#include "base/text.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace batchfetch {
namespace {

constexpr qint64 secondsInDay = 86'400;
constexpr qsizetype cellEscapeSize = 7;

QString clockText(qint64 seconds)
{
    const auto twoDigits = [](qint64 number) { return QString::number(number).rightJustified(2, u'0'); };
    return twoDigits(seconds / 3600) + u':' + twoDigits(seconds / 60 % 60) + u':' + twoDigits(seconds % 60);
}

QString dayText(qint64 day, bool countsFrom1904)
{
    // Excel treats 1900 as a leap year.
    if (!countsFrom1904 && day == 60)
        return QStringLiteral("1900-02-29");
    const QDate start = countsFrom1904 ? QDate(1904, 1, 1) : QDate(1899, 12, day < 60 ? 31 : 30);
    return start.addDays(day).toString(Qt::ISODate);
}

QString digitsOf(double number)
{
    const QString rounded = QString::number(number == 0 ? 0 : number, 'G', 15);
    const bool isWrittenOut = std::abs(number) >= 1e-9 && std::abs(number) < 1e21;
    return isWrittenOut && rounded.contains(u'E')
               ? QString::number(rounded.toDouble(), 'f', QLocale::FloatingPointShortest)
               : rounded;
}

/// Decodes the escape at the start of `text`, if there is one.
std::optional<QChar> escapeAtStart(QStringView text)
{
    if (text.size() < cellEscapeSize || !text.startsWith(u"_x") || text[cellEscapeSize - 1] != u'_')
        return std::nullopt;
    const QStringView digits = text.sliced(2, 4);
    const auto isHex = [](QChar c) { return QStringView(u"0123456789abcdefABCDEF").contains(c); };
    return std::ranges::all_of(digits, isHex) ? std::optional(QChar(digits.toUShort(nullptr, 16)))
                                              : std::nullopt;
}

NumberKind kindOfFormat(QStringView code)
{
    // Letters mean nothing in quotes, after \, _ or *, or in brackets such as [Red].
    static const QRegularExpression literal(
        QStringLiteral(R"("[^"]*+"|[\\_*].|\[(?!(?:h++|m++|s++)\])[^\]]*+\]|general|standard)"));
    const QString signs = code.left(255).toString().toLower().remove(literal).section(u';', 0, 0);
    if (signs.contains(u'['))
        return NumberKind::Duration;
    // A digit placeholder means a number with a unit, unless it is for fractions of a second.
    if (signs.contains(u'#') || signs.contains(u'?') || (signs.contains(u'0') && !signs.contains(u"s.0")))
        return NumberKind::Plain;
    if (signs.contains(u'd') || signs.contains(u'y'))
        return NumberKind::Date;
    if (signs.contains(u'h') || signs.contains(u's'))
        return NumberKind::TimeOfDay;
    return signs.contains(u'm') ? NumberKind::Date : NumberKind::Plain;
}

QString paddedWithZeros(const QString &number, int width)
{
    const qsizetype sign = number.startsWith(u'-') ? 1 : 0;
    if (number.size() == sign || !std::all_of(number.begin() + sign, number.end(), isAsciiDigit))
        return number;
    return number.first(sign) + number.sliced(sign).rightJustified(width, u'0');
}

QString unpaddedText(QStringView stored, NumberKind kind, bool countsFrom1904)
{
    if (kind == NumberKind::Plain && isPlainNumber(stored))
        return stored.toString();
    constexpr double daysTo9999 = 2'957'004;
    bool isNumber = false;
    const double number = stored.toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number))
        return stored.toString();
    if (kind == NumberKind::Plain || number < 0 || number >= daysTo9999 + (countsFrom1904 ? 0 : 1462))
        return digitsOf(number);
    const qint64 seconds = std::llround(number * secondsInDay);
    const bool hasNoDay = seconds < secondsInDay && (kind == NumberKind::TimeOfDay || !countsFrom1904);
    if (kind == NumberKind::Duration || hasNoDay)
        return clockText(seconds);
    const QString day = dayText(seconds / secondsInDay, countsFrom1904);
    return seconds % secondsInDay == 0 ? day : QString(day + u' ' + clockText(seconds % secondsInDay));
}

} // namespace

NumberKind kindOfBuiltInFormat(int id)
{
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    if (id == 46 || id == 79)
        return NumberKind::Duration;
    if (within(18, 21) || within(32, 33) || within(45, 47) || within(75, 76) || id == 78 || id == 80)
        return NumberKind::TimeOfDay;
    // The formats from 27 up are Chinese, Japanese, Korean and Thai dates.
    return within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81) ? NumberKind::Date
                                                                                : NumberKind::Plain;
}

NumberFormat parseNumberFormat(QStringView code)
{
    static const QRegularExpression zeros(QStringLiteral(R"(\A(?:\[[^\]<>=]*+\])*+(0++)(?:_.)?(?:;|\z))"));
    return {kindOfFormat(code), static_cast<int>(zeros.match(code.left(255).toString()).capturedLength(1))};
}

bool isPlainNumber(QStringView text)
{
    const QStringView digits = text.startsWith(u'-') ? text.sliced(1) : text;
    const auto *point = std::ranges::find_if_not(digits, isAsciiDigit);
    const QStringView whole(digits.begin(), point);
    if (whole.isEmpty() || digits.size() > 15 || (whole.size() > 1 && whole.front() == u'0'))
        return false;
    if (point == digits.end())
        return text != u"-0";
    return *point == u'.' && digits.back() > u'0' && std::all_of(point + 1, digits.end(), isAsciiDigit);
}

QString textOfNumber(QStringView stored, NumberFormat format, bool countsFrom1904)
{
    const QString text = unpaddedText(stored, format.kind, countsFrom1904);
    return format.paddedWidth > 1 ? paddedWithZeros(text, format.paddedWidth) : text;
}

QString textOfIsoDate(const QString &stored)
{
    const QDate day = QDate::fromString(stored.left(10), Qt::ISODate);
    const QTime time = QTime::fromString(stored.mid(11, 8), Qt::ISODate);
    if (!day.isValid())
        return stored;
    return time.msecsSinceStartOfDay() == 0 ? stored.left(10)
                                            : QString(stored.left(10) + u' ' + time.toString());
}

QString literalLinkOf(const QString &formula)
{
    static const QRegularExpression hyperlink(
        QStringLiteral(R"re(\A\s*+[=+]?\s*+HYPERLINK\s*+\(\s*+"((?:[^"]++|"")*+)"\s*+[,;)])re"),
        QRegularExpression::CaseInsensitiveOption);
    if (!formula.contains(u'"'))
        return {};
    const QString address =
        hyperlink.match(formula).captured(1).replace(QLatin1String("\"\""), QLatin1String("\""));
    return address.startsWith(u'#') ? QString() : address;
}

QString unescapedCellText(QString stored)
{
    if (!stored.contains(u'_'))
        return stored;
    QString text;
    for (QStringView rest = stored; !rest.isEmpty();) {
        const auto escaped = escapeAtStart(rest);
        text += escaped.value_or(rest.front());
        rest = rest.sliced(escaped ? cellEscapeSize : 1);
    }
    return text;
}

QString escapedCellText(const QString &text, bool escapesFirst)
{
    constexpr qsizetype maxCellLength = 32'767;
    const auto isSpecial = [](QChar c) { return c < u' ' || c == u'_' || c.unicode() >= 0xfffe; };
    if (!escapesFirst && text.size() <= maxCellLength && std::ranges::none_of(text, isSpecial))
        return text;
    QString stored;
    stored.reserve(std::min(text.size(), maxCellLength));
    for (QStringView rest = text; !rest.isEmpty(); rest = rest.sliced(1)) {
        const QChar c = rest.front();
        const bool isEscaped = (c < u' ' && c != u'\n' && c != u'\t') || c.unicode() >= 0xfffe ||
                               (c == u'_' && escapeAtStart(rest)) || (escapesFirst && stored.isEmpty());
        if (stored.size() + (isEscaped ? cellEscapeSize : c.isHighSurrogate() ? 2 : 1) > maxCellLength)
            break;
        if (isEscaped)
            stored += QString::asprintf("_x%04X_", c.unicode());
        else
            stored += c;
    }
    return stored;
}

} // namespace batchfetch
