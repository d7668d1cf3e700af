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

/// For a value that is only checked here.
auto asTyped(auto parse)
{
    return [=](const QString &text) {
        const auto value = parse(text);
        return value ? Fallible(text) : value.problem();
    };
}

Apply number(auto field, qint64 least, qint64 most)
{
    return assign(field, [=](const QString &text) { return parseWholeNumber(text, least, most); });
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

Fallible<QString> parseSoughtText(const QString &text)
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
                Text::tr("Requests in flight, 1 to 256."), number(&O::concurrency, 1, maxProgramConcurrency)),
        setting("per-host", Kind::Text, "N", Text::tr("Per host"), QStringLiteral("8"),
                Text::tr("Requests in flight for one host. A list with a single host follows a concurrency "
                         "that you give."),
                number(&O::perHost, 1, maxProgramConcurrency)),
        setting("timeout", Kind::Text, "S", Text::tr("Timeout"), QStringLiteral("30"),
                Text::tr("Seconds for one attempt, through all redirects to the last byte."),
                seconds(&O::timeout, false)),
        setting("batch-timeout", Kind::Text, "S", Text::tr("Batch timeout"), Text::tr("none"),
                Text::tr("Seconds for the whole batch."), seconds(&O::batchTimeout, true)),
        setting("stall-timeout", Kind::Text, "S", Text::tr("Stall timeout"), Text::tr("as the timeout"),
                Text::tr("Seconds without body data."), seconds(&O::stallTimeout, false)),
        setting(
            "retries", Kind::Text, "N", Text::tr("Retries"), QStringLiteral("0"),
            Text::tr(
                "Further attempts after a timeout, a lost connection or a busy server. Obeys Retry-After."),
            number(&O::retries, 0, 100)),
        setting("host-delay", Kind::Text, "S", Text::tr("Host delay"), QStringLiteral("0"),
                Text::tr("Least seconds between two starts for one host."), seconds(&O::hostDelay, true)),
        setting("max-redirects", Kind::Text, "N", Text::tr("Redirects to follow"), QStringLiteral("20"),
                Text::tr("Redirects to follow. 0 follows none."), number(&O::maxRedirects, 0, 1000)),
        setting("max-bytes", Kind::Text, "N", Text::tr("Max bytes"), QStringLiteral("10485760"),
                Text::tr("Stop reading a body after this many decoded bytes. 0 is no cap."),
                number(&O::maxBytes, 0, 1'000'000'000'000'000)),
        setting("patient", Kind::Switch, "", Text::tr("Be patient"), {},
                Text::tr("Slow down for a host that limits its rate, wait out an outage, and try a passing "
                         "fault once more."),
                turnOn(&O::patient)),
        setting("head", Kind::Switch, "", Text::tr("Ask with HEAD"), {},
                Text::tr("Ask for headers only. A status of 400 or more is confirmed with GET."),
                turnOn(&O::head)),
    };
}

QList<Setting> accessSettings()
{
    using O = FetchOptions;
    return {
        setting("user", Kind::Password, "NAME:PASSWORD", Text::tr("Login"), {},
                Text::tr("Basic authentication."), assign(&O::credentials, parseCredentials)),
        setting("header", Kind::Repeated, "HEADER", Text::tr("Headers"), {},
                Text::tr("Send “Name: value”. @FILE reads one a line."), append(&O::headers, parseHeaders)),
        setting("auth-host", Kind::Repeated, "NAME", Text::tr("Login hosts"), {},
                Text::tr("Only rows of this host get the login and the headers. * is every host."),
                append(&O::authHosts, parseHostName)),
        setting("user-agent", Kind::Text, "TEXT", Text::tr("User agent"),
                QStringLiteral("BatchFetch/" BATCHFETCH_VERSION),
                Text::tr("How BatchFetch names itself to servers."), assign(&O::userAgent, parseUserAgent)),
        setting("cacert", Kind::File, "FILE", Text::tr("CA certificates"), {},
                Text::tr("Trust the roots in this file as well as the system's."),
                assign(&O::caCertificates, loadCertificates)),
        setting("insecure", Kind::Switch, "", Text::tr("Accept any certificate"), {},
                Text::tr("Do not check TLS certificates."), turnOn(&O::insecure)),
        setting(
            "allow-private", Kind::Switch, "", Text::tr("Allow private addresses"), {},
            Text::tr(
                "Let a public site's redirects and sitemaps lead to private addresses, such as 127.0.0.1."),
            turnOn(&O::allowPrivate)),
        setting("proxy", Kind::Text, "URL", Text::tr("Proxy"), Text::tr("from the environment"),
                Text::tr("An http:// or socks5:// proxy for every host."), assign(&O::proxy, parseProxy)),
        setting("resolve", Kind::Repeated, "HOST:PORT:ADDRESS", Text::tr("Resolve"), {},
                Text::tr("HOST:PORT:ADDRESS connects to this address instead of the name's own, as in curl."),
                append(&O::resolve, asTyped(Mapping::parseResolve))),
        setting("connect-to", Kind::Repeated, "HOST:PORT:HOST:PORT", Text::tr("Connect to"), {},
                Text::tr("HOST:PORT:HOST:PORT connects to the second host instead of the first, as in curl."),
                append(&O::connectTo, asTyped(Mapping::parseConnectTo))),
    };
}

QList<Setting> checkSettings()
{
    using E = Expectations;
    return {
        setting("inspect", Kind::Switch, "", Text::tr("Inspect pages"), {},
                Text::tr("Look at each page as its visitor would: follow a refresh, and doubt a 200 that is "
                         "an error page, a parked domain, a login, a bot check or the home page."),
                turnOn(&Checks::inspects)),
        setting("probe", Kind::Switch, "", Text::tr("Compare with a made-up page"), {},
                Text::tr("Inspect pages, and also ask each site once for a made-up path. Doubt the pages "
                         "that look like its answer."),
                turnOn(&Checks::inspects, &Checks::probes)),
        setting("expect-indexable", Kind::Switch, "", Text::tr("Must be indexable"), {},
                Text::tr("Each page must have no noindex, and no other canonical URL."),
                turnOn(&E::indexable)),
        setting("expect-permanent", Kind::Switch, "", Text::tr("Redirects must be permanent"), {},
                Text::tr("Each redirect must be a 301 or a 308."), turnOn(&E::permanent)),
        setting("skip-non-web", Kind::Switch, "", Text::tr("Skip empty cells, mailto: and such"), {},
                Text::tr("Skip empty cells, and mailto:, tel: and other links that are not for the web."),
                turnOn(&Checks::skipsNonWeb)),
        setting("expect-status", Kind::Text, "SPEC", Text::tr("Must have the status"), {},
                Text::tr("The status that each row must give: 200, 2xx, 200-204, 200|204, or 301 > 200."),
                assign(&E::status, parseStatusSpec)),
        setting("expect-max-hops", Kind::Text, "N", Text::tr("Redirects, at most"), {},
                Text::tr("The most redirects that a row may have."), number(&E::maxHops, 0, 1000)),
        setting("expect-cert-days", Kind::Text, "N", Text::tr("Certificate must last (days)"), {},
                Text::tr("The days that the certificate of each https row must still last."),
                number(&E::certificateDays, 0, 36'500)),
        setting("save-bodies", Kind::Folder, "DIR", Text::tr("Save bodies in"), {},
                Text::tr("Stream each body to a file in this folder, with no cap unless one is given."),
                assign(&FetchOptions::bodyDirectory, parseFolder)),
        setting("skip", Kind::Repeated, "REGEX", Text::tr("Skip URLs that match"), {},
                Text::tr("Skip the rows whose URL matches this regular expression."),
                append(&Checks::skipped, asTyped(Pattern::parse))),
        setting("expect-text", Kind::Repeated, "TEXT", Text::tr("Must show the text"), {},
                Text::tr("Each page must show this text, in any case and spacing."),
                append(&E::texts, parseSoughtText)),
        setting("reject-text", Kind::Repeated, "TEXT", Text::tr("Must not show the text"), {},
                Text::tr("No page may show this text, in any case and spacing."),
                append(&E::rejectedTexts, parseSoughtText)),
        setting("expect-source", Kind::Repeated, "REGEX", Text::tr("Source must match"), {},
                Text::tr("Each body, with its tags and scripts, must match this regular expression."),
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
