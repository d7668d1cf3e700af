#include "base/text.h"
#include "base/writing.h"
#include "checks/content/extraction.h"
#include "checks/expectation.h"
#include "checks/page/pattern.h"
#include "checks/page/visible_text.h"
#include "fetch/http/mappings.h"
#include "fetch/http/proxy_rules.h"
#include "fetch/validation.h"
#include "lists/formats/own_export.h"
#include "runs/settings/cookie_file.h"
#include "runs/settings/settings.h"

#include <QFile>
#include <QTextStream>

#include <algorithm>
#include <cmath>

namespace batchfetch {
namespace {

// These functions parse the values of options. A Problem is the rest of a sentence that begins with the
// option's name, such as "must be a whole number from 1 to 256". It never quotes a secret.

Fallible<QByteArray> readSmallFile(const QString &path)
{
    constexpr qint64 maxBytes = qint64{4} * 1024 * 1024;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Problem{
            Text::tr("names “%1”, which cannot be read: %2").arg(printable(path), whyFailed(file))};
    QByteArray bytes = file.read(maxBytes + 1);
    if (bytes.size() > maxBytes)
        return Problem{Text::tr("names “%1”, which is larger than 4 MiB").arg(printable(path))};
    return bytes;
}

std::optional<Header> parseHeader(const QString &line)
{
    const qsizetype colon = line.indexOf(u':');
    if (colon < 0)
        return std::nullopt;
    Header header{line.first(colon).toUtf8(), line.sliced(colon + 1).toUtf8()};
    if (!isWellFormed(header))
        return std::nullopt;
    header.value = header.value.trimmed();
    return header;
}

Fallible<qint64> parseWholeNumber(const QString &text, qint64 min, qint64 max)
{
    bool isNumber = false;
    const qint64 number = text.toLongLong(&isNumber);
    if (isNumber && number >= min && number <= max)
        return number;
    return Problem{Text::tr("must be a whole number from %1 to %2, not “%3”")
                       .arg(formatCount(min), formatCount(max), excerpt(text, 40))};
}

Fallible<std::chrono::milliseconds> parseSeconds(const QString &text, bool zeroAllowed)
{
    bool isNumber = false;
    const double seconds = text.toDouble(&isNumber);
    if (isNumber && (seconds > 0 || (zeroAllowed && seconds == 0)) && seconds <= double(maxDuration.count()))
        return std::chrono::milliseconds(std::max(std::llround(seconds * 1000), seconds > 0 ? 1LL : 0LL));
    const QString range = zeroAllowed
                              ? Text::tr("must be seconds, such as 2.5, from 0 to %1, not “%2”")
                              : Text::tr("must be seconds, such as 2.5, above 0 and up to %1, not “%2”");
    return Problem{range.arg(formatCount(maxDuration.count()), excerpt(text, 40))};
}

Fallible<QList<Header>> parseHeaders(const QString &text)
{
    if (!text.startsWith(u'@')) {
        if (const auto header = parseHeader(text))
            return QList{*header};
        return Problem{Text::tr("must look like “Name: value”, on one line")};
    }

    const auto bytes = readSmallFile(text.sliced(1));
    if (!bytes)
        return bytes.problem();
    QList<Header> headers;
    QTextStream lines(*bytes);
    for (qsizetype number = 1; !lines.atEnd(); ++number) {
        const QString line = lines.readLine().trimmed();
        if (const auto header = parseHeader(line)) {
            headers.append(*header);
        } else if (!line.isEmpty()) {
            return Problem{Text::tr("must look like “Name: value”, but line %1 of “%2” does not")
                               .arg(formatCount(number), printable(text.sliced(1)))};
        }
    }
    return headers;
}

Fallible<QByteArray> parseUserAgent(const QString &text)
{
    if (isWellFormed({"User-Agent", text.toUtf8()}))
        return text.toUtf8();
    return Problem{Text::tr("must be on one line")};
}

Fallible<QString> parseCredentials(const QString &text)
{
    if (text.contains(u':'))
        return text;
    return Problem{Text::tr("must look like name:password")};
}

Fallible<QList<QSslCertificate>> loadCertificates(const QString &path)
{
    const auto bytes = readSmallFile(path);
    if (!bytes)
        return bytes.problem();
    auto certificates =
        QSslCertificate::fromData(*bytes, bytes->contains("-----BEGIN") ? QSsl::Pem : QSsl::Der);
    if (certificates.isEmpty())
        return Problem{Text::tr("names “%1”, which contains no certificate").arg(printable(path))};
    return certificates;
}

std::optional<Problem> loadCookies(const QString &path, RunSettings &settings)
{
    const auto bytes = readSmallFile(path);
    if (!bytes)
        return bytes.problem();
    const auto file = parseCookieFile(*bytes);
    if (!file)
        return Problem{Text::tr("names “%1”, %2").arg(printable(path), file.problem().message)};
    settings.options.cookies += file->cookies;
    if (const QList<qsizetype> &bad = file->badLines; !bad.isEmpty()) {
        settings.notice =
            (bad.size() == 1
                 ? Text::tr("Line %1 of the cookie file is no cookie, and was skipped.")
                 : Text::tr(
                       "%1 lines of the cookie file are no cookies, and were skipped. The first is line %2.")
                       .arg(formatCount(bad.size())))
                .arg(formatCount(bad.first()));
    }
    return std::nullopt;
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
    if (normalised(text).isEmpty())
        return Problem{Text::tr("must not be empty")};
    return text;
}

Fallible<Pattern> parsePattern(const QString &text)
{
    return Pattern::parse(text);
}

std::optional<Problem> addExtraction(const QString &text, RunSettings &settings)
{
    constexpr qsizetype maxExtractions = 100;
    const auto rule = Extraction::parse(text);
    if (!rule)
        return rule.problem();
    QStringList &rules = settings.checks.extractions;
    if (isNameOfResultColumn(rule->name()) ||
        Extraction::namesOf(rules).contains(rule->name(), Qt::CaseInsensitive))
        return Problem{Text::tr("names its column “%1”, but another column has that name")
                           .arg(excerpt(rule->name(), 40))};
    if (rules.size() == maxExtractions)
        return Problem{Text::tr("may be given at most %1 times").arg(maxExtractions)};
    rules.append(text);
    return std::nullopt;
}

Fallible<QString> parseFolder(const QString &text)
{
    if (text.isEmpty())
        return Problem{Text::tr("must name a folder")};
    return text;
}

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
                "status 408, 429, 500, 502 to 504 or 520 to 530. A Retry-After of up to 60 seconds pauses "
                "that host."),
            number(&O::retries, 0, 100)),
        setting("host-delay", Kind::Text, "S", Text::tr("Host delay"), QStringLiteral("0"),
                Text::tr("The minimum time in seconds between the starts of two attempts on one host."),
                seconds(&O::hostDelay, true)),
        setting("max-redirects", Kind::Text, "N", Text::tr("Redirects to follow"), QStringLiteral("20"),
                Text::tr("The maximum number of redirects to follow. 0 follows none."),
                number(&O::maxRedirects, 0, 1000)),
        setting(
            "max-bytes", Kind::Text, "N", Text::tr("Read at most"), QStringLiteral("10485760"),
            Text::tr(
                "Stop reading a body after this many decoded bytes. 0 means no limit. Unless this is set, "
                "only the start of a large file is read."),
            number(&O::maxBytes, 0, 1'000'000'000'000'000)),
        setting("max-pages", Kind::Text, "N", Text::tr("Pages to crawl, at most"), QStringLiteral("10000"),
                Text::tr("The most pages of its own site that a crawl fetches. Further ones are unchecked."),
                number(&Checks::maxPages, 1, maxListRows)),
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
        setting("user", Kind::Text, "NAME:PASSWORD", Text::tr("Login"), {},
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
        setting("cookies", Kind::File, "FILE", Text::tr("Cookie file"), {},
                Text::tr("Start each row with the cookies in this cookies.txt that match its requests."),
                loadCookies),
        setting("user-agent", Kind::Text, "TEXT", Text::tr("User agent"),
                QStringLiteral("BatchFetch/" BATCHFETCH_VERSION),
                Text::tr("The value of the User-Agent header."), assign(&O::userAgent, parseUserAgent)),
        setting("cacert", Kind::File, "FILE", Text::tr("CA certificates"), {},
                Text::tr("Trust the root certificates in this file, in addition to the system's."),
                assign(&O::caCertificates, loadCertificates)),
        setting("insecure", Kind::Switch, "", Text::tr("Accept any certificate"), {},
                Text::tr("Do not check TLS certificates."), turnOn(&O::insecure)),
        setting("allow-private", Kind::Switch, "", Text::tr("Allow private addresses"), {},
                Text::tr("Let a public site's redirects, links and sitemaps lead to private addresses, such "
                         "as 127.0.0.1."),
                turnOn(&O::allowPrivate)),
        setting("ignore-robots", Kind::Switch, "", Text::tr("Ignore robots.txt when crawling"), {},
                Text::tr("Crawl the pages that robots.txt disallows, as it often does on a staging site."),
                turnOn(&Checks::ignoresRobots)),
        setting("proxy", Kind::Text, "URL", Text::tr("Proxy"), Text::tr("from the environment"),
                Text::tr("Use this http:// or socks5:// proxy for every host."),
                assign(&O::proxy, parseProxy)),
        setting("staging", Kind::Repeated, "HOST=ADDRESS", Text::tr("Test on staging"), {},
                Text::tr("Send the requests for a host, on every port and with or without www., to another "
                         "IP address or host name."),
                append(&O::connectTo, stagingMappings)),
        setting("resolve", Kind::Repeated, "HOST:PORT:ADDRESS", Text::tr("Resolve"), {},
                Text::tr("For a HOST:PORT:ADDRESS, connect to that address instead of the one in "
                         "DNS, as in curl. * matches any host, and commas separate several addresses."),
                append(&O::resolve, asTyped(Mapping::parseResolve))),
        setting("connect-to", Kind::Repeated, "HOST:PORT:HOST:PORT", Text::tr("Connect to"), {},
                Text::tr(
                    "For a HOST:PORT:HOST:PORT, connect to the second host instead of the first, as in curl. "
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
                         "unsure if it seems not to be the page that was meant: an error page, a bot check, "
                         "a home page, an empty page or one that lacks the anchor. This runs no JavaScript."),
                turnOn(&Checks::inspects)),
        setting("probe", Kind::Switch, "", Text::tr("Compare with a made-up page"), {},
                Text::tr("Inspect pages, and request a made-up path once from each origin. A page that looks "
                         "like that response is unsure."),
                turnOn(&Checks::inspects, &Checks::probes)),
        setting("expect-indexable", Kind::Switch, "", Text::tr("Must be indexable"), {},
                Text::tr("A page must not have noindex, name another URL as canonical, or be disallowed by "
                         "robots.txt."),
                turnOn(&E::indexable)),
        setting("expect-permanent", Kind::Switch, "", Text::tr("Redirects must be permanent"), {},
                Text::tr("Each redirect must be a 301 or a 308."), turnOn(&E::permanent)),
        setting("skip-non-web", Kind::Switch, "", Text::tr("Skip empty cells, mailto: and such"), {},
                Text::tr("Skip empty cells and non-web links, such as mailto: and tel:."),
                turnOn(&Checks::skipsNonWeb)),
        setting("watch", Kind::Switch, "", Text::tr("Tell me when a page's text changes"), {},
                Text::tr("Keep each page's main text in the run file, or a hash for other types. A "
                         "difference from the previous run makes the row changed."),
                turnOn(&Checks::watches)),
        setting("expect-status", Kind::Text, "SPEC", Text::tr("Must have the status"), {},
                Text::tr("The required status: 200, 2xx, 200-204, 200|204, or 301 > 200. A 3xx is required "
                         "of every redirect."),
                assign(&E::status, parseStatusSpec)),
        setting("expect-max-hops", Kind::Text, "N", Text::tr("Redirects, at most"), {},
                Text::tr("The maximum number of redirects that a row may have."),
                number(&E::maxHops, 0, 1000)),
        setting("expect-cert-days", Kind::Text, "N", Text::tr("Certificate must last"), {},
                Text::tr("The number of days for which the certificate of each https row must remain valid."),
                number(&E::certificateDays, 0, 36'500)),
        setting("save-bodies", Kind::Folder, "DIR", Text::tr("Save bodies in"), {},
                Text::tr("Stream each body to a file in this folder, whose name starts with the row's index. "
                         "Error pages are not kept. This removes the default size limit."),
                assign(&FetchOptions::bodyDirectory, parseFolder)),
        setting("extract", Kind::Repeated, "NAME=KIND:EXPRESSION", Text::tr("Columns from the pages"), {},
                Text::tr("Add the column NAME, with the first match in each page. KIND is css, xpath, json "
                         "or regex, as in price=css:.price."),
                addExtraction),
        setting("accept", Kind::Repeated, "[HOST=]STATUSES", Text::tr("Accept these statuses"), {},
                Text::tr("Count these statuses as ok, from any host, or from one and its subdomains, as in "
                         "linkedin.com=999."),
                parsing(AcceptRule::parse, [](const AcceptRule &, RunSettings &) {})),
        setting("skip", Kind::Repeated, "REGEX", Text::tr("Skip URLs that match"), {},
                Text::tr("Skip the rows whose URL matches this regular expression."),
                append(&Checks::skipped, asTyped(parsePattern))),
        setting("expect-text", Kind::Repeated, "TEXT", Text::tr("Must show the text"), {},
                Text::tr("Each page must show this text. Case and spacing are ignored."),
                append(&E::texts, parseSearchText)),
        setting("reject-text", Kind::Repeated, "TEXT", Text::tr("Must not show the text"), {},
                Text::tr("No page may show this text. Case and spacing are ignored."),
                append(&E::rejectedTexts, parseSearchText)),
        setting("expect-source", Kind::Repeated, "REGEX", Text::tr("Source must match"), {},
                Text::tr("Each body, including its tags and scripts, must match this regular expression."),
                append(&E::sources, asTyped(parsePattern))),
    };
}

QList<Setting> browserSettings()
{
    return {
        setting("browser", Kind::Switch, "", Text::tr("Ask a browser about what fails"), {},
                Text::tr("Load each row that did not pass in Chromium, Chrome or Edge, and judge what that "
                         "shows. This runs the page's scripts."),
                turnOn(&Checks::asksBrowser)),
        setting("render", Kind::Switch, "", Text::tr("Load every page in a browser"), {},
                Text::tr("Do the same for every web page, also for those that have passed."),
                turnOn(&Checks::renders)),
        setting("screenshots", Kind::Folder, "DIR", Text::tr("Save screenshots in"), {},
                Text::tr("Save a picture of each page that the browser loads in this folder."),
                assign(&Checks::screenshotFolder, parseFolder)),
        setting(
            "browser-path", Kind::File, "FILE", Text::tr("Browser program"),
            Text::tr("the one that is found"),
            Text::tr("The browser to use, in place of the one in BATCHFETCH_BROWSER or the usual places."),
            assign(&Checks::browserProgram, [](const QString &path) { return Fallible(path); })),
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
    static const QList<Setting> settings = inGroup(Pace, paceSettings()) + inGroup(Access, accessSettings()) +
                                           inGroup(Checks, checkSettings() + browserSettings());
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
