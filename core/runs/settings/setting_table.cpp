#include "base/text.h"
#include "checks/page/pattern.h"
#include "checks/page/shown_text.h"
#include "checks/status_spec.h"
#include "fetch/http/mappings.h"
#include "fetch/http/proxy_rules.h"
#include "runs/settings/setting_values.h"
#include "runs/settings/settings.h"

namespace batchfetch {
namespace {

using Kind = Setting::Kind;
using Apply = decltype(Setting::apply);

template <typename Field, typename Part>
Field &fieldIn(RunSettings &settings, Field Part::*field)
{
    if constexpr (std::is_same_v<Part, FetchOptions>)
        return settings.options.*field;
    else if constexpr (std::is_same_v<Part, Checks>)
        return settings.checks.*field;
    else
        return settings.checks.expected.*field;
}

Apply parsing(auto parse, auto keep)
{
    return [=](const QString &text, RunSettings &settings) -> std::optional<Problem> {
        const auto value = parse(text);
        if (!value)
            return value.problem();
        keep(*value, settings);
        return std::nullopt;
    };
}

template <typename Field, typename Part>
Apply assign(Field Part::*field, auto parse)
{
    return parsing(parse, [=](const auto &value, RunSettings &settings) {
        fieldIn(settings, field) = static_cast<Field>(value);
    });
}

Apply append(auto field, auto parse)
{
    return parsing(parse,
                   [=](const auto &value, RunSettings &settings) { fieldIn(settings, field) += value; });
}

/// Validates a value with `parse`, but keeps its text.
auto asTyped(auto parse)
{
    return [=](const QString &text) {
        const auto value = parse(text);
        return value ? Fallible(text) : value.problem();
    };
}

Apply number(auto field, qint64 min, qint64 max)
{
    return assign(field, [=](const QString &text) { return parseWholeNumber(text, min, max); });
}

Apply seconds(std::chrono::milliseconds FetchOptions::*field, bool zeroAllowed)
{
    return assign(field, [=](const QString &text) { return parseSeconds(text, zeroAllowed); });
}

Apply turnOn(auto... fields)
{
    return [=](const QString & /*text*/, RunSettings &settings) {
        ((fieldIn(settings, fields) = true), ...);
        return std::optional<Problem>();
    };
}

Fallible<QString> parseHostName(const QString &text)
{
    if (text != u"*" && namedHost(text).isEmpty())
        return Problem{Text::tr("must be a host name, such as staging.example.com, or * for all")};
    return text;
}

Fallible<QString> parseStatusSpec(const QString &text)
{
    if (!StatusSpec::parse(text.trimmed()))
        return Problem{Text::tr("must be a status such as 200, 2xx, 200-204, 200|204 or 301 > 200, not “%1”")
                           .arg(excerpt(text, 40))};
    return text.trimmed();
}

Fallible<QString> parseSearchText(const QString &text)
{
    if (folded(text).isEmpty())
        return Problem{Text::tr("must not be empty")};
    return text;
}

Fallible<QString> parseFolder(const QString &text)
{
    if (text.isEmpty())
        return Problem{Text::tr("must name a folder")};
    return text;
}

Setting setting(const char *name, Kind kind, const char *valueName, const QString &label,
                const QString &fallback, const QString &help, Apply apply)
{
    return {QString::fromLatin1(name), kind, label, QString::fromLatin1(valueName), fallback, help,
            std::move(apply)};
}

QList<Setting> paceSettings()
{
    using O = FetchOptions;
    return {
        setting("concurrency", Kind::Text, "N", Text::tr("Concurrency"), QStringLiteral("32"),
                Text::tr("The maximum number of simultaneous requests, from 1 to 256."),
                number(&O::concurrency, 1, maxProgramConcurrency)),
        setting("per-host", Kind::Text, "N", Text::tr("Per host"), QStringLiteral("8"),
                Text::tr("The maximum number of simultaneous requests for one host. If the list has only one "
                         "host and you set the concurrency, that is the default."),
                number(&O::perHost, 1, maxProgramConcurrency)),
        setting("timeout", Kind::Text, "S", Text::tr("Timeout"), QStringLiteral("30"),
                Text::tr(
                    "The time limit in seconds for one attempt, including all redirects and the whole body."),
                seconds(&O::timeout, false)),
        setting("batch-timeout", Kind::Text, "S", Text::tr("Batch timeout"), Text::tr("none"),
                Text::tr("The time limit in seconds for the whole batch. 0 means no limit."),
                seconds(&O::batchTimeout, true)),
        setting("stall-timeout", Kind::Text, "S", Text::tr("Stall timeout"), Text::tr("the timeout"),
                Text::tr("The longest wait for body data, in seconds."), seconds(&O::stallTimeout, false)),
        setting(
            "retries", Kind::Text, "N", Text::tr("Retries"), QStringLiteral("0"),
            Text::tr(
                "The number of retries after a timeout, a DNS failure, a lost connection, a damaged body, or "
                "status 408, 429, 500, 502, 503 or 504. A Retry-After of up to 60 seconds pauses that host."),
            number(&O::retries, 0, 100)),
        setting("host-delay", Kind::Text, "S", Text::tr("Host delay"), QStringLiteral("0"),
                Text::tr("The minimum time in seconds between the starts of two attempts on one host."),
                seconds(&O::hostDelay, true)),
        setting("max-redirects", Kind::Text, "N", Text::tr("Redirects to follow"), QStringLiteral("20"),
                Text::tr("The maximum number of redirects to follow. 0 follows none."),
                number(&O::maxRedirects, 0, 1000)),
        setting("max-bytes", Kind::Text, "N", Text::tr("Max bytes"), QStringLiteral("10485760"),
                Text::tr("Stop reading a body after this many decoded bytes. 0 means no limit."),
                number(&O::maxBytes, 0, 1'000'000'000'000'000)),
        setting("patient", Kind::Switch, "", Text::tr("Be patient"), {},
                Text::tr("Slow down for a host that answers 429, or 503 with Retry-After, and fetch the "
                         "refused rows again. Wait up to five minutes for a network outage to end, and retry "
                         "transient errors once."),
                turnOn(&O::patient)),
        setting("head", Kind::Switch, "", Text::tr("Ask with HEAD"), {},
                Text::tr("Send HEAD requests. A status of 400 or higher, or a closed connection, is "
                         "confirmed with GET, unless patient mode is going to retry it."),
                turnOn(&O::head)),
    };
}

QList<Setting> accessSettings()
{
    using O = FetchOptions;
    return {
        setting("user", Kind::Password, "NAME:PASSWORD", Text::tr("Login"), {},
                Text::tr("Use Basic authentication."), assign(&O::credentials, parseCredentials)),
        setting(
            "header", Kind::Repeated, "HEADER", Text::tr("Headers"), {},
            Text::tr("Add the request header “Name: value”. @FILE reads headers from a file, one per line."),
            append(&O::headers, parseHeaders)),
        setting("auth-host", Kind::Repeated, "NAME", Text::tr("Login hosts"), {},
                Text::tr("Send the login and the headers only with the rows of this host. * means every "
                         "host. Required for a list with several hosts, unless it only gets harmless headers "
                         "such as Accept-Language."),
                append(&O::authHosts, parseHostName)),
        setting("user-agent", Kind::Text, "TEXT", Text::tr("User agent"),
                QStringLiteral("BatchFetch/" BATCHFETCH_VERSION),
                Text::tr("The value of the User-Agent header."), assign(&O::userAgent, parseUserAgent)),
        setting("cacert", Kind::File, "FILE", Text::tr("CA certificates"), {},
                Text::tr("Trust the root certificates in this file, in addition to the system's."),
                assign(&O::caCertificates, loadCertificates)),
        setting("insecure", Kind::Switch, "", Text::tr("Accept any certificate"), {},
                Text::tr("Do not check TLS certificates."), turnOn(&O::insecure)),
        setting(
            "allow-private", Kind::Switch, "", Text::tr("Allow private addresses"), {},
            Text::tr(
                "Let a public site's redirects and sitemaps lead to private addresses, such as 127.0.0.1."),
            turnOn(&O::allowPrivate)),
        setting("proxy", Kind::Text, "URL", Text::tr("Proxy"), Text::tr("from the environment"),
                Text::tr("Use this http:// or socks5:// proxy for every host."),
                assign(&O::proxy, parseProxy)),
        setting("resolve", Kind::Repeated, "HOST:PORT:ADDRESS", Text::tr("Resolve"), {},
                Text::tr("HOST:PORT:ADDRESS[,ADDRESS]... connects to these addresses instead of those in "
                         "DNS, as in curl. * matches any host."),
                append(&O::resolve, asTyped(Mapping::parseResolve))),
        setting("connect-to", Kind::Repeated, "HOST:PORT:HOST:PORT", Text::tr("Connect to"), {},
                Text::tr("HOST:PORT:HOST:PORT connects to the second host instead of the first, as in curl. "
                         "Both kinds of mapping apply to every redirect, bypass any proxy, and keep the "
                         "URL's name for the Host header and the certificate."),
                append(&O::connectTo, asTyped(Mapping::parseConnectTo))),
    };
}

QList<Setting> checkSettings()
{
    using E = Expectations;
    return {
        setting("inspect", Kind::Switch, "", Text::tr("Inspect pages"), {},
                Text::tr("Request pages as a browser does, and follow meta refresh redirects. A 200 is "
                         "unsure if it looks like an error page, a parked domain or a bot check, or is a "
                         "redirect to the home page or a login. JavaScript is not run."),
                turnOn(&Checks::inspects)),
        setting("probe", Kind::Switch, "", Text::tr("Compare with a made-up page"), {},
                Text::tr("Inspect pages, and request a made-up path once from each origin. A page that looks "
                         "like that response is unsure."),
                turnOn(&Checks::inspects, &Checks::probes)),
        setting("expect-indexable", Kind::Switch, "", Text::tr("Must be indexable"), {},
                Text::tr("A page must not have noindex, or name another URL as canonical."),
                turnOn(&E::indexable)),
        setting("expect-permanent", Kind::Switch, "", Text::tr("Redirects must be permanent"), {},
                Text::tr("Each redirect must be a 301 or a 308."), turnOn(&E::permanent)),
        setting("skip-non-web", Kind::Switch, "", Text::tr("Skip empty cells, mailto: and such"), {},
                Text::tr("Skip empty cells and non-web links, such as mailto: and tel:."),
                turnOn(&Checks::skipsNonWeb)),
        setting("expect-status", Kind::Text, "SPEC", Text::tr("Must have the status"), {},
                Text::tr("The required status: 200, 2xx, 200-204, 200|204, or 301 > 200. A 3xx is required "
                         "of every redirect."),
                assign(&E::status, parseStatusSpec)),
        setting("expect-max-hops", Kind::Text, "N", Text::tr("Redirects, at most"), {},
                Text::tr("The maximum number of redirects that a row may have."),
                number(&E::maxHops, 0, 1000)),
        setting("expect-cert-days", Kind::Text, "N", Text::tr("Certificate must last (days)"), {},
                Text::tr("The number of days for which the certificate of each https row must remain valid."),
                number(&E::certificateDays, 0, 36'500)),
        setting("save-bodies", Kind::Folder, "DIR", Text::tr("Save bodies in"), {},
                Text::tr("Stream each body to a file in this folder, whose name starts with the row's index. "
                         "This removes the default size limit."),
                assign(&FetchOptions::bodyDirectory, parseFolder)),
        setting("skip", Kind::Repeated, "REGEX", Text::tr("Skip URLs that match"), {},
                Text::tr("Skip the rows whose URL matches this regular expression."),
                append(&Checks::skipped, asTyped(Pattern::parse))),
        setting("expect-text", Kind::Repeated, "TEXT", Text::tr("Must show the text"), {},
                Text::tr("Each page must show this text. Case and spacing are ignored."),
                append(&E::texts, parseSearchText)),
        setting("reject-text", Kind::Repeated, "TEXT", Text::tr("Must not show the text"), {},
                Text::tr("No page may show this text. Case and spacing are ignored."),
                append(&E::rejectedTexts, parseSearchText)),
        setting("expect-source", Kind::Repeated, "REGEX", Text::tr("Source must match"), {},
                Text::tr("Each body, including its tags and scripts, must match this regular expression."),
                append(&E::sources, asTyped(Pattern::parse))),
    };
}

QList<Setting> inGroup(Setting::Group group, QList<Setting> settings)
{
    for (Setting &each : settings)
        each.group = group;
    return settings;
}

} // namespace

const QList<Setting> &allSettings()
{
    using enum Setting::Group;
    static const QList<Setting> settings =
        inGroup(Pace, paceSettings()) + inGroup(Access, accessSettings()) + inGroup(Checks, checkSettings());
    return settings;
}

QString titleOf(Setting::Group group)
{
    switch (group) {
    case Setting::Group::Pace: return Text::tr("Pace");
    case Setting::Group::Checks: return Text::tr("Checks");
    case Setting::Group::Access: return Text::tr("Access");
    }
    return {};
}

} // namespace batchfetch
