#include "checks/expectation.h"

#include "base/text.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

using StatusRange = std::pair<int, int>;

/// Spreadsheets also give "301.0", "301,0" and "301 Moved Permanently".
std::optional<StatusRange> oneStatus(QStringView text)
{
    const QStringView rest = text.mid(3);
    const bool single =
        std::none_of(rest.begin(), rest.end(), [](QChar c) { return isAsciiDigit(c) && c != u'0'; });
    const int status = text.left(3).toInt();
    return single && status >= 100 && !rest.startsWith(u'0') ? std::optional(StatusRange(status, status))
                                                             : std::nullopt;
}

std::optional<StatusRange> statusRange(const QString &text)
{
    static const QRegularExpression wildcard(QStringLiteral(R"(\A[1-9][\dx]x\z)"));
    static const QRegularExpression range(QStringLiteral(R"(\A([1-9]\d\d)\s*[-–]\s*(\d\d\d)\z)"));
    if (wildcard.match(text).hasMatch())
        return StatusRange(QString(text).replace(u'x', u'0').toInt(),
                           QString(text).replace(u'x', u'9').toInt());
    const QRegularExpressionMatch ends = range.match(text);
    if (!ends.hasMatch())
        return oneStatus(text);
    const StatusRange between(ends.captured(1).toInt(), ends.captured(2).toInt());
    return between.first <= between.second ? std::optional(between) : std::nullopt;
}

bool hasStatusIn(const QList<StatusRange> &step, int min, int max)
{
    return std::any_of(step.begin(), step.end(),
                       [&](StatusRange range) { return range.first <= max && range.second >= min; });
}

} // namespace

std::optional<StatusSpec> StatusSpec::parse(QStringView text)
{
    static const QRegularExpression arrow(QStringLiteral("-?>|→"));
    static const QRegularExpression alternative(QStringLiteral("[|,]"));
    StatusSpec spec;
    if (const auto only = text.endsWith(u'*') ? std::nullopt : oneStatus(text)) {
        spec.m_steps = {{*only}};
        return spec;
    }
    QStringList steps = text.toString().toLower().split(arrow);
    spec.m_isOfFirstRedirect = steps.size() == 2 && steps.last().trimmed() == u"*";
    if (spec.m_isOfFirstRedirect)
        steps.removeLast();
    for (const QString &step : std::as_const(steps)) {
        Step &ranges = spec.m_steps.emplace_back();
        const QStringList choices = step.split(alternative);
        for (const QString &choice : choices) {
            const auto range = statusRange(choice.trimmed());
            if (!range)
                return std::nullopt;
            ranges.append(*range);
        }
    }
    return spec;
}

QList<int> StatusSpec::comparedStatuses(const FetchResult &response) const
{
    QList<int> statuses;
    if (isChain() || hasStatusIn(m_steps.first(), 300, 399)) {
        for (const Redirect &redirect : response.redirects)
            statuses.append(redirect.status);
    }
    if (isChain() || statuses.isEmpty())
        statuses.append(response.status.value_or(0));
    return statuses;
}

bool StatusSpec::isMetBy(const FetchResult &response) const
{
    const QList<int> actual = comparedStatuses(response);
    // With two steps, the first applies to every redirect. With more, each applies to one response.
    const bool isExact = m_steps.size() > 2;
    if (isExact ? actual.size() != m_steps.size() : actual.size() < m_steps.size())
        return false;
    for (qsizetype hop = 0; hop < actual.size(); ++hop) {
        const Step &step = hop + 1 == actual.size() ? m_steps.last() : m_steps[isExact ? hop : 0];
        if (!hasStatusIn(step, actual[hop], actual[hop]))
            return false;
    }
    return true;
}

bool StatusSpec::allowsAtEnd(int status) const
{
    return hasStatusIn(m_steps.last(), status, status);
}

} // namespace batchfetch
