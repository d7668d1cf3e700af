#include "pool/retry_policy.h"

#include "support/text.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace batchfetch {
namespace {

using std::chrono::milliseconds;

/// The three forms of RFC 9110, section 5.6.7, and a numeric zone, which some servers send.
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

} // namespace

bool isWorthRetrying(const FetchResult &result)
{
    if (result.outcome != Outcome::Response) {
        return result.outcome == Outcome::Timeout || result.outcome == Outcome::Connection ||
               result.outcome == Outcome::Incomplete || result.cause == Cause::DnsFailure;
    }
    const int status = result.status.value_or(0);
    return status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504);
}

bool isPassingFault(const FetchResult &result)
{
    const Cause cause = result.cause;
    const int status = result.status.value_or(0);
    return cause == Cause::Timeout || cause == Cause::DnsFailure || cause == Cause::Reset ||
           (result.outcome == Outcome::Incomplete && cause != Cause::CorruptBody) ||
           (cause == Cause::Status && (status == 502 || status == 504));
}

std::optional<milliseconds> retryAfter(const FetchResult &result, const QDateTime &now)
{
    const QString value = QString::fromLatin1(result.header("retry-after")).trimmed();
    if (value.isEmpty() || result.status < 400)
        return std::nullopt;
    if (std::all_of(value.begin(), value.end(), [](QChar c) { return isAsciiDigit(c) || c == u'.'; }))
        return milliseconds(std::llround(std::min(value.toDouble(), 1e9) * 1000));

    const QDateTime until = parseHttpDate(value);
    if (!until.isValid())
        return std::nullopt;
    // The server's own clock, where it gives it, is the one that the date was written by.
    const QDateTime serverNow = parseHttpDate(QString::fromLatin1(result.header("date")));
    return milliseconds(std::max<qint64>(0, (serverNow.isValid() ? serverNow : now).msecsTo(until)));
}

milliseconds backoff(int attempts, double jitter)
{
    const double doubled = std::ldexp(500.0, std::min(attempts - 1, 20));
    return milliseconds(std::llround(doubled * (1 + jitter / 4)));
}

} // namespace batchfetch
