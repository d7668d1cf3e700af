#include "fetch/validation.h"

#include "base/http.h"
#include "base/masking.h"
#include "base/text.h"
#include "base/url/web_url.h"
#include "fetch/http/mappings.h"

#include <algorithm>

namespace batchfetch {
namespace {

using std::chrono::milliseconds;

Refusal invalidOption(const QString &message)
{
    return {Refusal::Reason::InvalidOption, message};
}

std::optional<Refusal> checkRanges(const FetchOptions &options)
{
    struct Range {
        const char *field = nullptr;
        qint64 value = 0;
        qint64 min = 0;
        qint64 max = std::numeric_limits<qint64>::max();
    };
    constexpr qint64 maxMs = milliseconds(maxDuration).count();
    for (const Range &range : {
             Range{"perHost", options.perHost, 0},
             Range{"hostDelay (ms)", options.hostDelay.count(), 0, maxMs},
             Range{"timeout (ms)", options.timeout.count(), 1, maxMs},
             Range{"stallTimeout (ms)", options.stallTimeout.count(), 0, maxMs},
             Range{"batchTimeout (ms)", options.batchTimeout.count(), 0, maxMs},
             Range{"retries", options.retries, 0},
             Range{"maxRedirects", options.maxRedirects, 0},
             Range{"maxBytes", options.maxBytes, 0},
             Range{"keptBodyBytes", options.keptBodyBytes, 0},
         }) {
        if (range.value >= range.min && range.value <= range.max)
            continue;
        const QString allowed = range.max == maxMs
                                    ? Text::tr("%1 to %2").arg(formatCount(range.min), formatCount(range.max))
                                    : Text::tr("%1 or more").arg(range.min);
        return invalidOption(Text::tr("FetchOptions::%1 must be %2, not %3.")
                                 .arg(QLatin1String(range.field), allowed, formatCount(range.value)));
    }
    return std::nullopt;
}

std::optional<Refusal> checkMappings(const char *field, const QStringList &texts,
                                     Fallible<Mapping> (*parse)(const QString &))
{
    for (const QString &text : texts) {
        if (const auto mapping = parse(text); !mapping)
            return invalidOption(
                Text::tr("FetchOptions::%1 %2.").arg(QLatin1String(field), mapping.problem().message));
    }
    return std::nullopt;
}

} // namespace

std::optional<Refusal> checkLimits(qsizetype urlCount, const FetchOptions &options)
{
    const qsizetype maxUrls = std::min<qsizetype>(options.limits.maxUrls, std::numeric_limits<int>::max());
    if (urlCount < 1 || urlCount > maxUrls) {
        return Refusal{
            Refusal::Reason::UrlCount,
            Text::tr("A batch takes 1 to %1 URLs, not %2; FetchOptions::limits.maxUrls raises that.")
                .arg(formatCount(maxUrls), formatCount(urlCount))};
    }
    if (options.concurrency < 1 || options.concurrency > options.limits.maxConcurrency) {
        return Refusal{
            Refusal::Reason::Concurrency,
            Text::tr("Concurrency must be 1 to %1, not %2; FetchOptions::limits.maxConcurrency raises that.")
                .arg(options.limits.maxConcurrency)
                .arg(options.concurrency)};
    }
    if (!std::ranges::all_of(options.headers, isWellFormed) ||
        !isWellFormed({"User-Agent", options.userAgent}))
        return invalidOption(Text::tr("A header needs a name with no spaces, and a value on one line."));
    if (!options.credentials.isEmpty() && !options.credentials.contains(u':'))
        return invalidOption(Text::tr("FetchOptions::credentials must look like name:password."));
    if (std::ranges::any_of(options.authHosts,
                            [](const QString &name) { return name != u"*" && namedHost(name).isEmpty(); }))
        return invalidOption(Text::tr("FetchOptions::authHosts must hold host names, or \"*\"."));
    if (auto refusal = checkMappings("resolve", options.resolve, Mapping::parseResolve))
        return refusal;
    if (auto refusal = checkMappings("connectTo", options.connectTo, Mapping::parseConnectTo))
        return refusal;
    return checkRanges(options);
}

bool spreadsSecrets(const FetchOptions &options, qsizetype hostCount)
{
    return hostCount > 1 && options.authHosts.isEmpty() && hasSecrets(options);
}

bool isWellFormed(const Header &header)
{
    const auto isControl = [](char c) {
        return (static_cast<unsigned char>(c) < ' ' && c != '\t') || c == '\x7f';
    };
    return isToken(header.name) && std::ranges::none_of(header.value, isControl);
}

} // namespace batchfetch
