#include "fetch/retry_policy.h"

#include "base/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace batchfetch {
namespace {

using std::chrono::milliseconds;

/// Parses the three formats of RFC 9110, section 5.6.7. Some servers also send a numeric zone.
QDateTime parseHttpDate(const QString &text)
{
    const QString date = text.section(u' ', 1, -1, QString::SectionSkipEmpty).simplified();
    for (const char *form :
         {"d MMM yyyy HH:mm:ss 'GMT't", "d-MMM-yy HH:mm:ss 'GMT't", "MMM d HH:mm:ss yyyyt"}) {
        const QDateTime parsed = QLocale::c().toDateTime(date + u'Z', QLatin1String(form));
        if (parsed.isValid())
            return parsed.date().year() < 1970 ? parsed.addYears(100) : parsed;
    }
    return QDateTime::fromString(text, Qt::RFC2822Date);
}

/// Cloudflare's statuses from 520 on are for faults of the server behind it.
bool isGatewayError(int status)
{
    return status == 502 || status == 504 || (status >= 520 && status <= 530);
}

std::optional<milliseconds> parseRetryAfter(const QString &value, const QDateTime &now)
{
    if (!value.isEmpty() && std::ranges::all_of(value, [](QChar c) { return isAsciiDigit(c) || c == u'.'; }))
        return milliseconds(std::llround(std::min(value.toDouble(), 1e9) * 1000));
    const QDateTime until = parseHttpDate(value);
    return until.isValid() ? std::optional(milliseconds(std::max<qint64>(0, now.msecsTo(until))))
                           : std::nullopt;
}

/// Qt joins a header that is sent twice with a comma. A date has one too, after its weekday.
QStringList valuesOf(const QByteArray &header)
{
    static const QRegularExpression between(QStringLiteral(R"((?<!Mon|Tue|Wed|Thu|Fri|Sat|Sun|day),\s*)"));
    return QString::fromLatin1(header).trimmed().split(between);
}

} // namespace

bool isWorthRetrying(const FetchResult &result)
{
    if (result.cause == Cause::Challenge)
        return false;
    if (result.outcome != Outcome::Response) {
        return result.outcome == Outcome::Timeout || result.outcome == Outcome::Connection ||
               result.outcome == Outcome::Incomplete || result.cause == Cause::DnsFailure;
    }
    const int status = result.status.value_or(0);
    return status == 408 || status == 429 || status == 500 || status == 503 || isGatewayError(status);
}

bool isTransientFailure(const FetchResult &result)
{
    const Cause cause = result.cause;
    const int status = result.status.value_or(0);
    return cause == Cause::Timeout || cause == Cause::DnsFailure || cause == Cause::Reset ||
           (result.outcome == Outcome::Incomplete && cause != Cause::CorruptBody) ||
           (cause == Cause::Status && isGatewayError(status));
}

std::optional<milliseconds> retryAfter(const FetchResult &result, const QDateTime &now)
{
    const QByteArray header = result.header("retry-after");
    if (header.isEmpty() || result.status < 400)
        return std::nullopt;
    // A date is relative to the server's clock, so the Date header is used if there is one.
    const QDateTime serverNow = parseHttpDate(valuesOf(result.header("date")).first());
    std::optional<milliseconds> longest;
    for (const QString &value : valuesOf(header))
        longest = std::max(longest, parseRetryAfter(value, serverNow.isValid() ? serverNow : now));
    return longest;
}

milliseconds backoff(int attempts, double jitter)
{
    const double doubled = std::ldexp(500.0, std::min(attempts - 1, 20));
    return milliseconds(std::llround(doubled * (1 + jitter / 4)));
}

} // namespace batchfetch
