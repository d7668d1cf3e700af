#include "checks/indexing/indexing.h"

#include "base/http.h"
#include "base/url/password.h"

#include <QLocale>
#include <QRegularExpression>

namespace batchfetch {
namespace {

QStringList directivesIn(const QString &written)
{
    QStringList directives = written.toLower().replace(u';', u',').split(u',');
    for (QString &directive : directives)
        directive = directive.simplified();
    directives.removeAll(QString());
    return directives;
}

/// In X-Robots-Tag, a crawler's name applies to every directive after it, up to the next name.
QStringList directivesForSearchEngines(const QStringList &ofHeader)
{
    static const QRegularExpression crawler(
        QStringLiteral(R"(\A(?!max-|unavailable_after)([a-z*][\w-]*) ?: ?)"));
    static const QStringList ours{QStringLiteral("googlebot"), QStringLiteral("bingbot"),
                                  QStringLiteral("robots"), QStringLiteral("*")};
    QStringList directives;
    bool applies = true;
    for (const QString &directive : ofHeader) {
        const QRegularExpressionMatch named = crawler.match(directive);
        applies = named.hasMatch() ? ours.contains(named.captured(1)) : applies;
        if (applies)
            directives.append(directive.sliced(named.capturedLength()));
    }
    return directives;
}

/// Reads the day in the formats of ISO 8601, RFC 822 and RFC 850.
QDate dateOf(const QString &text)
{
    constexpr int firstYearOfCentury = 2000;
    if (!text.contains(u' ') && text.size() > 4 && text[4] == u'-')
        return QDate::fromString(text, Qt::ISODate);
    const QStringList parts = QString(text).replace(u'-', u' ').split(u' ');
    const int year = parts.value(2).toInt();
    return {year < 100 ? year + firstYearOfCentury : year,
            QLocale::c().toDate(parts.value(1).left(3), QStringLiteral("MMM")).month(),
            parts.value(0).toInt()};
}

bool forbidsIndexing(const QString &directives)
{
    // This must not match "max-image-preview: none".
    static const QRegularExpression forbidding(
        QStringLiteral(R"((?:^|, )[^:,]*?(?<![\w-])(?:noindex|none)(?![\w-]))"));
    static const QRegularExpression expiry(QStringLiteral(
        R"(unavailable_after ?: ?(?:[a-z]+,? )?(\d{4}-\d\d-\d\d|\d\d?[ -][a-z]{3,}[ -]\d{2,4}))"));
    for (const QRegularExpressionMatch &match : expiry.globalMatch(directives)) {
        if (const QDate last = dateOf(match.captured(1));
            last.isValid() && last < QDateTime::currentDateTimeUtc().date())
            return true;
    }
    return forbidding.match(directives).hasMatch();
}

/// Parses a Link header by RFC 8288.
QStringList canonicalsInHeader(const QString &header)
{
    QStringList targets;
    for (qsizetype start = header.indexOf(u'<'); start >= 0; start = header.indexOf(u'<', start)) {
        const qsizetype end = header.indexOf(u'>', start);
        if (end < 0)
            break;
        const QString target = header.sliced(start + 1, end - start - 1);
        start = end + 1;
        const auto parameters = readHeaderParameters(header, start);
        const QStringList relations =
            parameters.value(QStringLiteral("rel")).remove(u'\'').simplified().split(u' ');
        // With an anchor, the link is about another resource.
        if (relations.contains(u"canonical", Qt::CaseInsensitive) &&
            parameters.value(QStringLiteral("anchor")).isEmpty())
            targets.append(target);
    }
    return targets;
}

QStringList canonicalsOf(const FetchResult &response, const WebUrl &url, const Markup &markup)
{
    QStringList canonicals;
    const auto add = [&](const WebUrl &base, const QString &reference) {
        const QString absolute = absoluteUrl(base, reference);
        const auto parsed = parseUrl(absolute);
        canonicals.append(parsed ? parsed->asSent() : absolute);
    };
    for (const QString &reference : markup.canonicals)
        add(markup.baseOn(url), reference);
    for (const QString &reference : canonicalsInHeader(QString::fromUtf8(response.header("link"))))
        add(url, reference);
    canonicals.removeDuplicates();
    return canonicals;
}

/// Whether `canonical` is `url`, apart from tracking parameters that it drops.
bool namesSamePage(const QString &canonical, const QString &url)
{
    const auto parametersOf = [](const QString &address) {
        return address.section(u'?', 1).split(u'&', Qt::SkipEmptyParts);
    };
    const QStringList kept = parametersOf(canonical);
    QStringList own = parametersOf(url);
    own.removeIf([&](const QString &parameter) {
        return !kept.contains(parameter) && isTrackingParameter(parameter);
    });
    return canonical.section(u'?', 0, 0) == url.section(u'?', 0, 0) && own == kept;
}

} // namespace

bool isTrackingParameter(const QString &parameter)
{
    static const QRegularExpression tracking(
        QStringLiteral(
            R"(\A(utm_\w+|(g|d|fb|y|tt|tw)clid|msclkid|[gw]braid|gclsrc|gad_\w+|srsltid|mc_[ce]id|)"
            R"(_ga|_gl|_hs(enc|mi)|__hs\w+|mkt_tok|igshid|li_fat_id|(pk|mtm)_\w+)(=|\z))"),
        QRegularExpression::CaseInsensitiveOption);
    return tracking.match(parameter).hasMatch();
}

Indexing Indexing::of(const FetchResult &response, const WebUrl &url, const Markup &markup)
{
    const QStringList ofHeader = directivesIn(QString::fromUtf8(response.header("x-robots-tag")));
    QStringList shown = directivesIn(markup.robots.value(QStringLiteral("robots"))) + ofHeader;
    QStringList applying = directivesForSearchEngines(ofHeader);
    for (const auto &[crawler, written] : markup.robots.asKeyValueRange()) {
        const QStringList directives = directivesIn(written);
        applying += directives;
        if (crawler != u"robots" && !directives.isEmpty())
            shown.append(crawler + QLatin1String(": ") + directives.join(u", "));
    }
    shown.removeDuplicates();

    QStringList canonicals = canonicalsOf(response, url, markup);
    Indexing indexing{canonicals.value(0), shown.join(u", "), {}};
    // Search engines ignore a canonical that is not a URL.
    canonicals.removeIf([](const QString &address) { return !parseUrl(address); });
    const auto quoted = [&](qsizetype index) { return excerpt(displayUrl(canonicals[index])); };
    if (!applying.isEmpty() && forbidsIndexing(applying.join(u", ")))
        indexing.obstacle = Text::tr("its robots directives are “%1”").arg(excerpt(indexing.directives, 120));
    else if (canonicals.size() > 1)
        indexing.obstacle =
            Text::tr("it has conflicting canonical URLs, %1 and %2").arg(quoted(0), quoted(1));
    else if (!canonicals.isEmpty() && !namesSamePage(canonicals.first(), url.asSent()))
        indexing.obstacle = Text::tr("its canonical URL is %1").arg(quoted(0));
    return indexing;
}

} // namespace batchfetch
