#include "checks/expectation.h"

#include "base/http.h"
#include "base/url/password.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// The input of a rule, and the list to which it adds what is wrong.
struct RuleContext {
    void reportUnmet(const QString &sentence) { unmet.append({kind, cause, sentence}); }
    void reportUndecided(const QString &sentence)
    {
        unmet.append({UnmetExpectation::Kind::Undecided, "undecided", sentence});
    }

    const Expectations &expected;
    const FetchResult &response;
    const Page *page = nullptr;
    /// If this is set, the expected URL and status are compared with it instead of `response`.
    std::optional<FetchResult> firstRedirect{};
    UnmetExpectation::Kind kind{};
    CauseId cause{};
    QList<UnmetExpectation> unmet{};
};

Fallible<WebUrl> expectedUrl(const QString &cell, const QString &rowUrl)
{
    const auto row = parseUrl(rowUrl);
    return parseUrl(row && cell.startsWith(u'/') ? resolveReference(*row, cell) : cell);
}

bool hasFallenBackToHttp(const FetchResult &response)
{
    if (!firstUrlOf(response).startsWith(u"http:"))
        return false;
    const auto row = parseUrl(response.url);
    return row && row->isHttpsAssumed;
}

QString listStatuses(const QList<int> &statuses)
{
    QStringList shown;
    for (const int status : statuses)
        shown.append(QString::number(status));
    return shown.join(Text::tr(", then "));
}

/// Returns the hash in lower case, or an empty string. The cell may have a label, or a file name as from
/// sha256sum.
QString sha256In(const QString &cell)
{
    static const QRegularExpression hash(QStringLiteral("(?<![0-9a-z])[0-9a-f]{64}(?![0-9a-z])"));
    return hash.match(cell.toLower()).captured();
}

/// Returns the response as if it had ended after the redirect that a server's rule has caused. That is the
/// first one, apart from those that only lead to the same path on https or on another host name.
std::optional<FetchResult> firstRedirectOf(const FetchResult &response, const Expectations &expected)
{
    const auto spec = response.redirects.size() > 1 ? StatusSpec::parse(expected.status) : std::nullopt;
    if (!spec || !spec->isOfFirstRedirect())
        return std::nullopt;
    FetchResult first = response;
    for (qsizetype hop = 0; hop < response.redirects.size(); ++hop) {
        first.redirects = {response.redirects[hop]};
        first.url = hop == 0 ? response.url : response.redirects[hop].url;
        first.finalUrl = response.redirects.value(hop + 1, {response.finalUrl}).url;
        const auto wanted = expectedUrl(expected.url, first.url);
        if ((wanted && wanted->asSent() == first.finalUrl) ||
            first.finalUrl.section(u'/', 3) != response.redirects[hop].url.section(u'/', 3))
            break;
    }
    return first;
}

void checkUrl(RuleContext &context)
{
    const FetchResult &response = context.firstRedirect ? *context.firstRedirect : context.response;
    if (context.expected.url.isEmpty())
        return;
    // A fragment is compared only where the list names one.
    const qsizetype hash = context.expected.url.indexOf(u'#');
    const QString expectedFragment = hash < 0 ? QString() : context.expected.url.sliced(hash);
    const QString fragment = hash < 0 ? QString() : finalFragment(response);
    const auto decoded = [](const QString &text) { return QUrl::fromPercentEncoding(text.mid(1).toUtf8()); };
    WebUrl url = *expectedUrl(context.expected.url, response.url);
    // An expected URL without a scheme means http if the row itself has fallen back to http.
    if (!startsWithHttp(context.expected.url) && hasFallenBackToHttp(response))
        url.secure = false;
    const QString expected = url.asSent();
    // Only the fragment at the end of all redirects is known.
    const bool goesOn = response.finalUrl != context.response.finalUrl;
    if (expected == response.finalUrl && (goesOn || decoded(expectedFragment) == decoded(fragment)))
        return;
    const QString message = response.redirects.isEmpty()
                                ? Text::tr("Expected %1 but was not redirected from %2.")
                            : goesOn ? Text::tr("Expected %1 but was redirected to %2.")
                                     : Text::tr("Expected %1 but ended at %2.");
    context.reportUnmet(
        message.arg(expected + printable(expectedFragment), response.finalUrl + printable(fragment)));
}

void checkStatus(RuleContext &context)
{
    const auto spec =
        context.expected.status.isEmpty() ? std::nullopt : StatusSpec::parse(context.expected.status);
    const FetchResult &response = context.firstRedirect ? *context.firstRedirect : context.response;
    if (spec && !spec->isMetBy(response)) {
        const QString wanted = context.expected.status.section(QStringLiteral(" > *"), 0, 0);
        context.reportUnmet(Text::tr("Expected status %1 but got %2.")
                                .arg(excerpt(wanted, 40), listStatuses(spec->comparedStatuses(response))));
    }
}

/// This includes a last redirect that was not followed.
QList<int> redirectStatuses(const RuleContext &context)
{
    QList<int> statuses;
    for (const Redirect &redirect : context.response.redirects)
        statuses.append(redirect.status);
    if (isRedirectStatus(*context.response.status))
        statuses.append(*context.response.status);
    return statuses;
}

void checkPermanence(RuleContext &context)
{
    const QList<int> statuses = redirectStatuses(context);
    if (context.expected.permanent && statuses.count(301) + statuses.count(308) < statuses.size())
        context.reportUnmet(
            Text::tr("Expected permanent redirects (301 or 308) but got %1.").arg(listStatuses(statuses)));
}

void checkHops(RuleContext &context)
{
    const auto maxHops = context.expected.maxHops;
    if (const qsizetype hops = redirectStatuses(context).size(); maxHops && hops > *maxHops) {
        context.reportUnmet(Text::tr("Expected at most %1 but got %2.")
                                .arg(counted(*maxHops, Text::tr("%1 redirect"), Text::tr("%1 redirects")),
                                     formatCount(hops)));
    }
}

void checkTexts(RuleContext &context, const QStringList &texts, bool mustBeShown)
{
    for (const QString &text : texts) {
        const bool isShown = context.page->foundTexts.contains(text);
        const QString unread = Page::whyIncomplete(context.page->extent);
        if (!isShown && !unread.isEmpty())
            context.reportUndecided(
                Text::tr("Cannot tell whether the page shows “%1”: %2.").arg(excerpt(text, 80), unread));
        else if (!isShown && mustBeShown)
            context.reportUnmet(
                Text::tr("Expected the text “%1” but the page does not show it.").arg(excerpt(text, 80)));
        else if (isShown && !mustBeShown)
            context.reportUnmet(Text::tr("Expected no “%1” but the page shows it.").arg(excerpt(text, 80)));
    }
}

void checkSources(RuleContext &context)
{
    for (qsizetype index = 0; index < context.expected.sources.size(); ++index) {
        const Pattern::Search search = context.page->sources[index];
        const QString pattern = excerpt(context.expected.sources[index], 80);
        const QString unread = search == Pattern::Search::Stopped
                                   ? Text::tr("the regular expression ran into its match limit. Simplify it")
                                   : Page::whyIncomplete(context.page->extent);
        if (search != Pattern::Search::Found && !unread.isEmpty())
            context.reportUndecided(
                Text::tr("Cannot tell whether the source matches “%1”: %2.").arg(pattern, unread));
        else if (search != Pattern::Search::Found)
            context.reportUnmet(Text::tr("Expected the source to match “%1” but it does not.").arg(pattern));
    }
}

void checkIndexable(RuleContext &context)
{
    if (!context.expected.indexable)
        return;
    const QString message = Text::tr("Expected an indexable page but %1.");
    const Page &page = *context.page;
    if (!isSuccessStatus(*context.response.status)) {
        // A page that is expected to be gone need not be indexable.
        if (!endsWithExpectedStatus(context.expected, context.response))
            context.reportUnmet(message.arg(Text::tr("the status is %1").arg(*context.response.status)));
    } else if (!page.facts.indexable.has_value()) {
        context.reportUndecided(Text::tr("Cannot tell whether the page is indexable: %1.")
                                    .arg(page.whyNotIndexable.isEmpty() ? Page::whyIncomplete(page.extent)
                                                                        : page.whyNotIndexable));
    } else if (!*page.facts.indexable) {
        context.reportUnmet(message.arg(page.whyNotIndexable));
    }
}

void checkSha256(RuleContext &context)
{
    if (context.expected.sha256.isEmpty())
        return;
    const QString expected = sha256In(context.expected.sha256);
    const QString &actual = context.page->content.sha256;
    const int status = *context.response.status;
    if (actual.isEmpty()) {
        context.reportUndecided(Text::tr("Cannot tell whether the checksum is right: %1.")
                                    .arg(isSuccessStatus(status) ? Page::whyIncomplete(context.page->extent)
                                                                 : Text::tr("the status is %1").arg(status)));
    } else if (actual != expected) {
        context.reportUnmet(Text::tr("Expected the SHA-256 %1 but got %2.").arg(expected, actual));
    }
}

void checkCertificate(RuleContext &context)
{
    const auto days = context.expected.certificateDays;
    const QDateTime &expiry = context.response.certificateExpiry;
    if (days && expiry.isValid() && expiry < QDateTime::currentDateTimeUtc().addDays(*days)) {
        context.reportUnmet(Text::tr("Expected the certificate to last %1 but its last day is %2.")
                                .arg(counted(*days, Text::tr("%1 more day"), Text::tr("%1 more days")),
                                     expiry.date().toString(Qt::ISODate)));
    }
}

struct Rule {
    CauseId cause;
    UnmetExpectation::Kind kind{};
    void (*check)(RuleContext &) = nullptr;
};

// The first rule that is not met gives the row its cause.
constexpr std::array allRules{
    Rule{"expect-url", UnmetExpectation::Kind::Target, checkUrl},
    Rule{"expect-status", UnmetExpectation::Kind::Target, checkStatus},
    Rule{"expect-permanent", UnmetExpectation::Kind::Response, checkPermanence},
    Rule{"expect-max-hops", UnmetExpectation::Kind::Response, checkHops},
    Rule{"expect-text", UnmetExpectation::Kind::Response,
         [](RuleContext &context) { checkTexts(context, context.expected.texts, true); }},
    Rule{"reject-text", UnmetExpectation::Kind::Response,
         [](RuleContext &context) { checkTexts(context, context.expected.rejectedTexts, false); }},
    Rule{"expect-source", UnmetExpectation::Kind::Response, checkSources},
    Rule{"expect-sha256", UnmetExpectation::Kind::Response, checkSha256},
    Rule{"expect-indexable", UnmetExpectation::Kind::Response, checkIndexable},
    Rule{"expect-cert-days", UnmetExpectation::Kind::Connection, checkCertificate},
};

} // namespace

QString describeInvalidExpectations(const Expectations &expected, const QString &rowUrl)
{
    QString why;
    if (!expected.url.isEmpty() && !expectedUrl(expected.url, rowUrl))
        why = Text::tr("The list expects “%1”, which is not a URL. Correct the cell.")
                  .arg(excerpt(displayUrl(expected.url)));
    if (!expected.status.isEmpty() && !StatusSpec::parse(expected.status)) {
        appendSentence(
            why,
            Text::tr(
                "The list expects “%1”, which is not a status. Write it as 200, 2xx, 200|204 or 301 > 200.")
                .arg(excerpt(expected.status, 40)));
    }
    if (!expected.sha256.isEmpty() && sha256In(expected.sha256).isEmpty()) {
        appendSentence(
            why, Text::tr("The list expects “%1”, which is not a SHA-256. That has 64 hexadecimal digits.")
                     .arg(excerpt(expected.sha256, 80)));
    }
    return why;
}

QList<UnmetExpectation> findUnmetExpectations(const Expectations &expected, const FetchResult &response,
                                              const Page *page)
{
    RuleContext context{expected, response, page, firstRedirectOf(response, expected)};
    for (const Rule &rule : allRules) {
        context.kind = rule.kind;
        context.cause = rule.cause;
        rule.check(context);
    }
    return context.unmet;
}

bool endsWithExpectedStatus(const Expectations &expected, const FetchResult &response)
{
    const auto spec = StatusSpec::parse(expected.status);
    return spec && spec->allowsAtEnd(response.status.value_or(0));
}

} // namespace batchfetch
