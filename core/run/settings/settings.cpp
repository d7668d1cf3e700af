#include <run/settings.h>

#include <run/url_list.h>

#include "http/body_file.h"
#include "http/mappings.h"
#include "http/proxy_rules.h"
#include "pool/validation.h"
#include "settings/setting_values.h"
#include "support/text.h"

namespace batchfetch {
namespace {

using Kind = Setting::Kind;
using Apply = decltype(Setting::apply);

template <typename Field, typename Parse>
Apply assign(Field FetchOptions::*field, Parse parse)
{
    return [=](const QString &text, FetchOptions &options) -> std::optional<Problem> {
        const auto value = parse(text);
        if (!value)
            return value.problem();
        options.*field = static_cast<Field>(*value);
        return std::nullopt;
    };
}

template <typename Field>
Apply number(Field FetchOptions::*field, qint64 least, qint64 most)
{
    return assign(field, [=](const QString &text) { return parseWholeNumber(text, least, most); });
}

Apply seconds(std::chrono::milliseconds FetchOptions::*field, bool zeroAllowed)
{
    return assign(field, [=](const QString &text) { return parseSeconds(text, zeroAllowed); });
}

Apply turnOn(bool FetchOptions::*field)
{
    return assign(field, [](const QString &) { return Fallible(true); });
}

std::optional<Problem> addHeaders(const QString &text, FetchOptions &options)
{
    const auto headers = parseHeaders(text);
    if (!headers)
        return headers.problem();
    options.headers += *headers;
    return std::nullopt;
}

std::optional<Problem> addAuthHost(const QString &text, FetchOptions &options)
{
    if (namedHost(text).isEmpty())
        return Problem{Text::tr("must be a host name, such as staging.example.com")};
    options.authHosts.append(text);
    return std::nullopt;
}

Apply addMapping(QStringList FetchOptions::*field, Fallible<Mapping> (*parse)(const QString &))
{
    return [=](const QString &text, FetchOptions &options) -> std::optional<Problem> {
        if (const auto mapping = parse(text); !mapping)
            return mapping.problem();
        (options.*field).append(text);
        return std::nullopt;
    };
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

FetchOptions programDefaults()
{
    FetchOptions options;
    options.limits = {maxListRows, maxProgramConcurrency};
    options.concurrency = 32;
    options.perHost = 8;
    options.batchTimeout = {};
    options.keptBodyBytes = 0;
    options.keepResults = false;
    options.proxyFromEnvironment = true;
    return options;
}

std::optional<Problem> applyAll(const Setting &setting, const QStringList &values, Naming naming,
                                FetchOptions &options)
{
    for (const QString &value : values) {
        if (const auto problem = setting.apply(value, options))
            return Problem{nameOf(setting.name, naming) + u' ' + problem->message + u'.'};
    }
    return std::nullopt;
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
        setting("max-redirects", Kind::Text, "N", Text::tr("Max redirects"), QStringLiteral("20"),
                Text::tr("Redirects to follow. 0 follows none."), number(&O::maxRedirects, 0, 1000)),
        setting("max-bytes", Kind::Text, "N", Text::tr("Max bytes"), QStringLiteral("10485760"),
                Text::tr("Stop reading a body after this many decoded bytes. 0 is no cap."),
                number(&O::maxBytes, 0, 1'000'000'000'000'000)),
        setting("patient", Kind::Switch, "", Text::tr("Be patient"), {},
                Text::tr("Slow down for a host that limits its rate, wait out an outage, and try a passing "
                         "fault once more."),
                turnOn(&O::patient)),
    };
}

QList<Setting> accessSettings()
{
    using O = FetchOptions;
    return {
        setting("user", Kind::Password, "NAME:PASSWORD", Text::tr("Login"), {},
                Text::tr("Basic authentication."), assign(&O::credentials, parseCredentials)),
        setting("header", Kind::Repeated, "HEADER", Text::tr("Headers"), {},
                Text::tr("Send “Name: value”. @FILE reads one a line."), addHeaders),
        setting("auth-host", Kind::Repeated, "NAME", Text::tr("Login hosts"), {},
                Text::tr("Only rows of this host get the login and the headers."), addAuthHost),
        setting("user-agent", Kind::Text, "TEXT", Text::tr("User agent"),
                QStringLiteral("BatchFetch/" BATCHFETCH_VERSION),
                Text::tr("How BatchFetch names itself to servers."), assign(&O::userAgent, parseUserAgent)),
        setting("cacert", Kind::File, "FILE", Text::tr("CA certificates"), {},
                Text::tr("Trust the roots in this file as well as the system's."),
                assign(&O::caCertificates, loadCertificates)),
        setting("insecure", Kind::Switch, "", Text::tr("Accept any certificate"), {},
                Text::tr("Do not check TLS certificates."), turnOn(&O::insecure)),
        setting("proxy", Kind::Text, "URL", Text::tr("Proxy"), Text::tr("from the environment"),
                Text::tr("An http:// or socks5:// proxy for every host."), assign(&O::proxy, parseProxy)),
        setting("resolve", Kind::Repeated, "HOST:PORT:ADDRESS", Text::tr("Resolve"), {},
                Text::tr("HOST:PORT:ADDRESS connects to this address instead of the name's own, as in curl."),
                addMapping(&O::resolve, Mapping::parseResolve)),
        setting("connect-to", Kind::Repeated, "HOST:PORT:HOST:PORT", Text::tr("Connect to"), {},
                Text::tr("HOST:PORT:HOST:PORT connects to the second host instead of the first, as in curl."),
                addMapping(&O::connectTo, Mapping::parseConnectTo)),
        setting("save-bodies", Kind::Folder, "DIR", Text::tr("Save bodies in"), {},
                Text::tr("Stream each body to a file in this folder, with no cap unless one is given."),
                assign(&O::bodyDirectory, parseFolder)),
        setting("head", Kind::Switch, "", Text::tr("Ask with HEAD"), {},
                Text::tr("Ask for headers only. A status of 400 or more is confirmed with GET."),
                turnOn(&O::head)),
    };
}

} // namespace

const QList<Setting> &allSettings()
{
    static const QList<Setting> settings = paceSettings() + accessSettings();
    return settings;
}

QString nameOf(QStringView setting, Naming naming)
{
    for (const Setting &known : allSettings()) {
        if (known.name == setting && naming == Naming::Labels)
            return Text::tr("“%1”").arg(known.label);
    }
    return QLatin1String("--") + setting.toString();
}

std::optional<Problem> checkSetting(const Setting &setting, const QStringList &values, Naming naming)
{
    FetchOptions scratch;
    return applyAll(setting, values, naming, scratch);
}

Fallible<RunSettings> RunSettings::from(const Settings &typed, Naming naming)
{
    FetchOptions options = programDefaults();
    for (const Setting &setting : allSettings()) {
        if (auto problem = applyAll(setting, typed.value(setting.name), naming, options))
            return *problem;
    }
    if (!options.bodyDirectory.isEmpty()) {
        if (options.head) {
            return Problem{Text::tr("%1 fetches no bodies, so it cannot go with %2.")
                               .arg(nameOf(u"head", naming), nameOf(u"save-bodies", naming))};
        }
        if (!typed.contains(QStringLiteral("max-bytes")))
            options.maxBytes = 0;
    }
    return RunSettings{typed, naming, options};
}

Fallible<FetchOptions> RunSettings::optionsFor(const ListShape &list) const
{
    if (spreadsSecrets(options, list.hosts)) {
        return Problem{Text::tr("The list has %1 hosts; say with %2 which of them get the credentials.")
                           .arg(formatCount(list.hosts), nameOf(u"auth-host", naming))};
    }
    FetchOptions fitted = options;
    if (perHostFollowsConcurrency(typed, list))
        fitted.perHost = options.concurrency;
    return fitted;
}

QString RunSettings::warningFor(const ListShape &list) const
{
    QStringList names;
    for (const Header &header : options.headers) {
        if (looksLikeSecret(header))
            names.append(QString::fromLatin1(header.name));
    }
    if (names.isEmpty() || list.hosts < 2 || !options.authHosts.isEmpty())
        return {};
    names.removeDuplicates();
    return Text::tr("What looks like a secret, in %1, goes to all %2 hosts of the list. Say with %3 which of "
                    "them get it.")
        .arg(excerpt(names.join(u", ")), formatCount(list.hosts), nameOf(u"auth-host", naming));
}

std::optional<Problem> RunSettings::prepareBodyFolder() const
{
    return options.bodyDirectory.isEmpty() ? std::nullopt : prepareBodyDirectory(options.bodyDirectory);
}

QStringList filesNamedIn(const Settings &settings)
{
    QStringList files = settings.value(QStringLiteral("cacert"));
    const QStringList headers = settings.value(QStringLiteral("header"));
    for (const QString &header : headers) {
        if (header.startsWith(u'@'))
            files.append(header.sliced(1));
    }
    return files;
}

bool perHostFollowsConcurrency(const Settings &settings, const ListShape &list)
{
    return list.hosts == 1 && settings.contains(QStringLiteral("concurrency")) &&
           !settings.contains(QStringLiteral("per-host"));
}

Settings withoutSecrets(Settings settings)
{
    settings.remove(QStringLiteral("user"));
    settings.remove(QStringLiteral("header"));
    if (const auto proxy = settings.find(QStringLiteral("proxy")); proxy != settings.end()) {
        for (QString &address : *proxy) {
            const qsizetype schemeEnd = address.indexOf(u"://");
            const qsizetype start = schemeEnd < 0 ? 0 : schemeEnd + 3;
            if (const qsizetype at = address.lastIndexOf(u'@'); at >= 0)
                address.replace(0, at + 1, start <= at ? address.first(start) : QString());
        }
    }
    return settings;
}

} // namespace batchfetch
