#include "runs/settings/settings.h"

#include "base/masking.h"
#include "base/text.h"
#include "base/url/web_url.h"
#include "checks/browser/browser.h"
#include "checks/content/extraction.h"
#include "fetch/http/body_file.h"
#include "fetch/validation.h"
#include "lists/url_list.h"

namespace batchfetch {
namespace {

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
                                RunSettings &settings)
{
    for (const QString &value : values) {
        if (const auto problem = setting.apply(value, settings))
            return Problem{nameOf(setting.name, naming) + u' ' + problem->message + u'.'};
    }
    return std::nullopt;
}

bool hasHeader(const FetchOptions &options, const char *lowerName)
{
    return std::ranges::any_of(options.headers,
                               [&](const Header &header) { return header.name.toLower() == lowerName; });
}

void noteSecrets(RunSettings &settings)
{
    settings.checks.secrets = secretValuesOf(settings.options);
    if (!settings.checks.secrets.isEmpty())
        settings.checks.maskedLinks = std::make_shared<MaskedLinks>(settings.checks.secrets);
    settings.checks.hasSession = !settings.options.cookies.isEmpty() || hasHeader(settings.options, "cookie");
}

Problem headCannotGoWith(const QString &other, Naming naming)
{
    return {
        Text::tr("%1 fetches no bodies, so it cannot be used with %2.").arg(nameOf(u"head", naming), other)};
}

} // namespace

Settings defaultSettings()
{
    Settings settings;
    for (const char *name : {"patient", "inspect", "skip-non-web"})
        settings.insert(QLatin1String(name), {QString()});
    return settings;
}

Settings overlay(Settings base, const Settings &given)
{
    // Probing inspects too, so a stored --probe would undo --no-inspect.
    if (given.contains(QStringLiteral("no-inspect")))
        base.remove(QStringLiteral("probe"));
    for (const auto &[name, values] : given.asKeyValueRange()) {
        if (name.startsWith(u"no-") && defaultSettings().contains(name.sliced(3)))
            base.remove(name.sliced(3));
        else
            base.insert(name, values.isEmpty() ? QStringList{QString()} : values);
    }
    return base;
}

QString unknownSettingIn(const QStringList &names)
{
    const auto isKnown = [](const QString &name) {
        return std::any_of(allSettings().begin(), allSettings().end(),
                           [&](const Setting &known) { return known.name == name; });
    };
    const auto unknown = std::find_if_not(names.begin(), names.end(), isKnown);
    return unknown == names.end() ? QString() : *unknown;
}

Fallible<std::shared_ptr<const RunSettings>> readSettings(const Settings &settings)
{
    const Settings typed = overlay(defaultSettings(), settings);
    if (const QString name = unknownSettingIn(typed.keys()); !name.isEmpty())
        return Problem{Text::tr("There is no setting “%1”.").arg(excerpt(name, 40))};
    return shared(RunSettings::from(typed, Naming::Flags));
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
    RunSettings scratch;
    return applyAll(setting, values, naming, scratch);
}

Fallible<RunSettings> RunSettings::from(const Settings &typed, Naming naming)
{
    RunSettings settings{typed, naming, programDefaults()};
    for (const Setting &setting : allSettings()) {
        if (auto problem = applyAll(setting, typed.value(setting.name), naming, settings))
            return *problem;
    }
    for (const QStringView name :
         {u"save-bodies", u"expect-text", u"reject-text", u"expect-source", u"extract", u"watch"}) {
        if (settings.options.head && !typed.value(name.toString()).isEmpty())
            return headCannotGoWith(nameOf(name, naming), naming);
    }
    if (settings.checks.usesBrowser() && hasHeader(settings.options, "host")) {
        return Problem{
            Text::tr("A browser cannot be given a Host header. Put that name into the URLs, and use %1.")
                .arg(nameOf(u"staging", naming))};
    }
    noteSecrets(settings);
    if (!settings.options.bodyDirectory.isEmpty())
        settings.hashBodies();
    if (settings.checks.watches)
        settings.readWholeBodies();
    return settings;
}

void RunSettings::hashBodies()
{
    checks.hashes = true;
    readWholeBodies();
}

void RunSettings::readWholeBodies()
{
    if (!typed.contains(QStringLiteral("max-bytes")))
        options.maxBytes = 0;
}

Fallible<FetchOptions> RunSettings::optionsFor(const ListCounts &list, const ListLayout &layout) const
{
    if (options.head && !layout.expectTextColumns.isEmpty())
        return headCannotGoWith(Text::tr("a column of expected texts"), naming);
    if (options.head && layout.linkRules.findsLinks())
        return headCannotGoWith(Text::tr("the links on pages"), naming);
    if (options.head && layout.expectSha256Column >= 0)
        return headCannotGoWith(Text::tr("a column of checksums"), naming);
    for (const QString &name : valueNamesIn(typed)) {
        if (!layout.isOwnExport && layout.columnNames.contains(name, Qt::CaseInsensitive))
            return Problem{Text::tr("%1 names its column “%2”, but the list has a column of that name. "
                                    "Choose another name, or remove that column.")
                               .arg(nameOf(u"extract", naming), excerpt(name, 40))};
    }
    FetchOptions fitted = options;
    // A sitemap may list any host, so there the secrets stay with the addresses that the user has named.
    if (layout.sitemaps.isEmpty() && spreadsSecrets(fitted, list.hosts)) {
        // With links, * would also mean every site that a page links to.
        const QString ending = layout.linkRules.findsLinks() ? QString() : Text::tr(", or give it * for all");
        return Problem{
            Text::tr("The list has %1 hosts; say with %2 which of them get the login and the headers%3.")
                .arg(formatCount(list.hosts), nameOf(u"auth-host", naming), ending)};
    }
    if (perHostFollowsConcurrency(typed, list))
        fitted.perHost = options.concurrency;
    return fitted;
}

FetchOptions RunSettings::optionsForSitemaps(const QStringList &addresses) const
{
    FetchOptions fitted = options;
    if (perHostFollowsConcurrency(typed, ListCounts::of(addresses)))
        fitted.perHost = options.concurrency;
    return fitted;
}

QString RunSettings::noticeOfSecrets(const UrlList &list) const
{
    if (list.linkRules.findsLinks() && options.authHosts.contains(u"*") && hasSecrets(options)) {
        return Text::tr("With * for %1, every site that a page links to gets the login and the headers.")
            .arg(nameOf(u"auth-host", naming));
    }
    const QStringList named =
        options.authHosts.isEmpty() && hasSecrets(options) ? list.namedAddresses() : QStringList();
    if (named.isEmpty())
        return {};
    QStringList origins;
    for (const QString &address : named) {
        if (const auto url = parseUrl(address))
            origins.append(url->origin());
    }
    origins.removeDuplicates();
    return Text::tr("The login and the headers go only to %1. Name other hosts with %2.")
        .arg(excerpt(origins.join(u", ")), nameOf(u"auth-host", naming));
}

std::optional<Problem> RunSettings::prepareFolders() const
{
    for (const QString &folder :
         {options.bodyDirectory, checks.usesBrowser() ? checks.screenshotFolder : QString()}) {
        if (auto problem = folder.isEmpty() ? std::nullopt : prepareBodyDirectory(folder))
            return problem;
    }
    return std::nullopt;
}

std::optional<Problem> RunSettings::checkBrowser() const
{
    return checks.usesBrowser() ? batchfetch::checkBrowser(checks.browserProgram) : std::nullopt;
}

void RunSettings::addCookies(const QList<QNetworkCookie> &cookies)
{
    options.cookies += cookies;
    noteSecrets(*this);
}

bool usesBrowser(const Settings &settings)
{
    return settings.contains(QStringLiteral("browser")) || settings.contains(QStringLiteral("render"));
}

QStringList valueNamesIn(const Settings &settings)
{
    return Extraction::namesOf(settings.value(QStringLiteral("extract")));
}

QList<AcceptRule> acceptRulesIn(const Settings &settings)
{
    return AcceptRule::parseAll(settings.value(QStringLiteral("accept")));
}

QStringList filesNamedIn(const Settings &settings)
{
    QStringList files = settings.value(QStringLiteral("cacert")) + settings.value(QStringLiteral("cookies"));
    const QStringList headers = settings.value(QStringLiteral("header"));
    for (const QString &header : headers) {
        if (header.startsWith(u'@'))
            files.append(header.sliced(1));
    }
    return files;
}

bool perHostFollowsConcurrency(const Settings &settings, const ListCounts &list)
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
