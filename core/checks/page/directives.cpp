#include "checks/page/directives.h"

#include "base/http.h"
#include "base/url/password.h"
#include "base/url/web_url.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

QString headerText(const FetchResult &response, QByteArrayView name)
{
    return QString::fromUtf8(response.header(name));
}

/// Resolves a URL from an attribute, ignoring the white space that browsers ignore.
QString absolute(const WebUrl &base, QString reference)
{
    reference.removeIf([](QChar c) { return c == u'\t' || isLineEnd(c); });
    return resolveReference(base, reference.trimmed());
}

WebUrl baseOf(const WebUrl &url, const Markup &markup)
{
    const auto base = parseUrl(absolute(url, markup.base));
    return base && !markup.base.isEmpty() ? *base : url;
}

QString canonicalOfHeader(const QString &links)
{
    static const QRegularExpression canonical(
        QStringLiteral(R"(<([^<>]*)>[^<]*?;\s*rel\s*=\s*(?:["'][^"'<]*?)?(?<![\w/-])canonical(?![\w-]))"),
        QRegularExpression::CaseInsensitiveOption);
    return canonical.match(links).captured(1);
}

QString joinedDirectives(const QString &written)
{
    QStringList directives;
    const QStringList parts = written.toLower().replace(u';', u',').split(u',');
    for (const QString &part : parts)
        directives.append(part.simplified());
    directives.removeAll(QString());
    directives.removeDuplicates();
    return directives.join(u", ");
}

} // namespace

PageFacts factsOf(const FetchResult &response, const WebUrl &url, const Markup &markup, bool hasSeenHead)
{
    QString canonical;
    if (!markup.canonical.isEmpty())
        canonical = absolute(baseOf(url, markup), markup.canonical);
    else if (const QString linked = canonicalOfHeader(headerText(response, "link")); !linked.isEmpty())
        canonical = absolute(url, linked);
    bool isElsewhere = false;
    if (const auto parsed = parseUrl(canonical)) {
        canonical = parsed->asSent();
        isElsewhere = canonical != url.asSent();
    }

    const QString robots = joinedDirectives(markup.robots + headerText(response, "x-robots-tag"));
    PageFacts facts{markup.title.text(), markup.h1.text(), markup.description,
                    FactText::of(displayUrl(canonical)), FactText::of(robots)};
    const bool isIndexable = !isElsewhere && !forbidsIndexing(robots);
    if (isSuccessStatus(*response.status) && (hasSeenHead || !isIndexable))
        facts.indexable = isIndexable;
    return facts;
}

bool forbidsIndexing(const QString &robots)
{
    // This must not match "max-image-preview: none" or a directive for another crawler.
    static const QRegularExpression forbidding(QStringLiteral(
        R"((?:^|, )(?:(?:googlebot|bingbot|robots) ?: ?)?[^:,]*?(?<![\w-])(?:noindex|none)(?![\w-]))"));
    return forbidding.match(robots).hasMatch();
}

QString refreshTarget(const FetchResult &response, const WebUrl &url, const Markup &markup)
{
    constexpr int maxRefreshSeconds = 10;
    static const QRegularExpression syntax(
        QStringLiteral(
            R"(\A\s*+(?=[\d.])(\d*+)[\d.]*+(?=[\s;,])\s*+[;,]?\s*+(?:url\s*+=\s*+)?(?|"([^"]*)|'([^']*)|(.*)))"),
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch inHeader = syntax.match(headerText(response, "refresh"));
    const QRegularExpressionMatch refresh = inHeader.hasMatch() ? inHeader : syntax.match(markup.refresh);
    if (refresh.capturedView(2).trimmed().isEmpty() || refresh.capturedView(1).toDouble() > maxRefreshSeconds)
        return {};
    QString target = absolute(inHeader.hasMatch() ? url : baseOf(url, markup), refresh.captured(2));
    const auto parsed = parseUrl(target);
    // A browser leaves the page standing when it opens an application.
    return (parsed ? parsed->asSent() == url.asSent() : isNonWebLink(target)) ? QString() : target;
}

} // namespace batchfetch
