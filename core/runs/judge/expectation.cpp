#include "runs/judge/expectation.h"

#include "base/http.h"
#include "base/url/password.h"
#include "checks/status_spec.h"
#include "fetch/report/moved.h"

namespace batchfetch {
namespace {

/// What a rule looks at, and where it says what is wrong.
struct Trial {
    void miss(const QString &sentence) { misses.append({kind, QLatin1String(cause), sentence}); }
    void leaveOpen(const QString &sentence)
    {
        misses.append({Miss::Kind::Undecided, QStringLiteral("undecided"), sentence});
    }

    const Expectations &expected;
    const FetchResult &response;
    const Page *page = nullptr;
    Miss::Kind kind{};
    const char *cause = nullptr;
    QList<Miss> misses{};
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

QString oneAfterAnother(const QList<int> &statuses)
{
    QStringList shown;
    for (const int status : statuses)
        shown.append(QString::number(status));
    return shown.join(Text::tr(", then "));
}

/// Empty if all of it was.
QString whyNotAllWasRead(const Page &page)
{
    switch (page.extent) {
    case Page::Extent::Whole: break;
    case Page::Extent::Truncated: return Text::tr("the body was truncated. Allow more bytes");
    case Page::Extent::TooLarge:
        return Text::tr("only the first %1 MiB of a body are looked at").arg(PageReader::mostBytes >> 20);
    case Page::Extent::TooTangled: return Text::tr("the markup is too tangled to be read to its end");
    case Page::Extent::Undecoded:
        return Text::tr("its body is compressed in a way that BatchFetch does not decode");
    case Page::Extent::NoBody: return Text::tr("HEAD gives no page");
    }
    return {};
}

void checkUrl(Trial &trial)
{
    const FetchResult &response = trial.response;
    if (trial.expected.url.isEmpty())
        return;
    // A fragment is compared only where the list names one.
    const qsizetype hash = trial.expected.url.indexOf(u'#');
    const QString expectedFragment = hash < 0 ? QString() : trial.expected.url.sliced(hash);
    const QString fragment = hash < 0 ? QString() : finalFragment(response);
    const auto decoded = [](const QString &text) { return QUrl::fromPercentEncoding(text.mid(1).toUtf8()); };
    WebUrl url = *expectedUrl(trial.expected.url, response.url);
    // A cell with no scheme follows a row that has fallen back to http.
    if (!startsWithHttp(trial.expected.url) && hasFallenBackToHttp(response))
        url.secure = false;
    const QString expected = url.asSent();
    if (expected == response.finalUrl && decoded(expectedFragment) == decoded(fragment))
        return;
    const QString miss = response.redirects.isEmpty()
                             ? Text::tr("Expected %1 but was not redirected from %2.")
                             : Text::tr("Expected %1 but ended at %2.");
    trial.miss(miss.arg(expected + printable(expectedFragment), response.finalUrl + printable(fragment)));
}

void checkStatus(Trial &trial)
{
    const auto spec =
        trial.expected.status.isEmpty() ? std::nullopt : StatusSpec::parse(trial.expected.status);
    if (spec && !spec->isMetBy(trial.response)) {
        trial.miss(
            Text::tr("Expected status %1 but got %2.")
                .arg(excerpt(trial.expected.status, 40), oneAfterAnother(spec->askedOf(trial.response))));
    }
}

/// With one that was left unfollowed.
QList<int> redirectStatuses(const Trial &trial)
{
    QList<int> statuses;
    for (const Redirect &redirect : trial.response.redirects)
        statuses.append(redirect.status);
    if (isRedirectStatus(*trial.response.status))
        statuses.append(*trial.response.status);
    return statuses;
}

void checkPermanence(Trial &trial)
{
    const QList<int> statuses = redirectStatuses(trial);
    if (trial.expected.permanent && statuses.count(301) + statuses.count(308) < statuses.size())
        trial.miss(
            Text::tr("Expected permanent redirects (301 or 308) but got %1.").arg(oneAfterAnother(statuses)));
}

void checkHops(Trial &trial)
{
    const auto most = trial.expected.maxHops;
    if (const qsizetype hops = redirectStatuses(trial).size(); most && hops > *most) {
        trial.miss(
            Text::tr("Expected at most %1 but got %2.")
                .arg(counted(*most, Text::tr("%1 redirect"), Text::tr("%1 redirects")), formatCount(hops)));
    }
}

void checkTexts(Trial &trial, const QStringList &texts, bool mustBeShown)
{
    for (const QString &text : texts) {
        const bool isShown = trial.page->shownTexts.contains(text);
        const QString unread = whyNotAllWasRead(*trial.page);
        if (!isShown && !unread.isEmpty())
            trial.leaveOpen(
                Text::tr("Cannot tell whether the page shows “%1”: %2.").arg(excerpt(text, 80), unread));
        else if (!isShown && mustBeShown)
            trial.miss(
                Text::tr("Expected the text “%1” but the page does not show it.").arg(excerpt(text, 80)));
        else if (isShown && !mustBeShown)
            trial.miss(Text::tr("Expected no “%1” but the page shows it.").arg(excerpt(text, 80)));
    }
}

void checkSources(Trial &trial)
{
    for (qsizetype place = 0; place < trial.expected.sources.size(); ++place) {
        const Pattern::Search search = trial.page->sources[place];
        const QString pattern = excerpt(trial.expected.sources[place], 80);
        const QString unread = search == Pattern::Search::Stopped
                                   ? Text::tr("the regular expression ran into its match limit. Simplify it")
                                   : whyNotAllWasRead(*trial.page);
        if (search != Pattern::Search::Found && !unread.isEmpty())
            trial.leaveOpen(
                Text::tr("Cannot tell whether the source matches “%1”: %2.").arg(pattern, unread));
        else if (search != Pattern::Search::Found)
            trial.miss(Text::tr("Expected the source to match “%1” but it does not.").arg(pattern));
    }
}

void checkIndexable(Trial &trial)
{
    if (!trial.expected.indexable)
        return;
    const QString miss = Text::tr("Expected an indexable page but %1.");
    const PageFacts &facts = trial.page->facts;
    if (!isSuccessStatus(*trial.response.status)) {
        // A page that is meant to be gone is not meant to be indexed.
        if (!endsWithExpectedStatus(trial.expected, trial.response))
            trial.miss(miss.arg(Text::tr("the status is %1").arg(*trial.response.status)));
    } else if (!facts.indexable.has_value()) {
        trial.leaveOpen(
            Text::tr("Cannot tell whether the page is indexable: %1.").arg(whyNotAllWasRead(*trial.page)));
    } else if (!*facts.indexable) {
        trial.miss(miss.arg(forbidsIndexing(facts.robots)
                                ? Text::tr("it tells robots “%1”").arg(excerpt(facts.robots, 80))
                                : Text::tr("its canonical URL is %1").arg(excerpt(facts.canonical))));
    }
}

void checkCertificate(Trial &trial)
{
    const auto days = trial.expected.certificateDays;
    const QDateTime &expiry = trial.response.certificateExpiry;
    if (days && expiry.isValid() && expiry < QDateTime::currentDateTimeUtc().addDays(*days)) {
        trial.miss(Text::tr("Expected the certificate to last %1 but its last day is %2.")
                       .arg(counted(*days, Text::tr("%1 more day"), Text::tr("%1 more days")),
                            expiry.date().toString(Qt::ISODate)));
    }
}

struct Rule {
    const char *cause;
    Miss::Kind kind;
    void (*check)(Trial &);
};

// The first miss gives a row its cause.
constexpr std::array allRules{
    Rule{"expect-url", Miss::Kind::Map, checkUrl},
    Rule{"expect-status", Miss::Kind::Map, checkStatus},
    Rule{"expect-permanent", Miss::Kind::Answer, checkPermanence},
    Rule{"expect-max-hops", Miss::Kind::Answer, checkHops},
    Rule{"expect-text", Miss::Kind::Answer,
         [](Trial &trial) { checkTexts(trial, trial.expected.texts, true); }},
    Rule{"reject-text", Miss::Kind::Answer,
         [](Trial &trial) { checkTexts(trial, trial.expected.rejectedTexts, false); }},
    Rule{"expect-source", Miss::Kind::Answer, checkSources},
    Rule{"expect-indexable", Miss::Kind::Answer, checkIndexable},
    Rule{"expect-cert-days", Miss::Kind::Connection, checkCertificate},
};

} // namespace

Expectations expectationsOf(const UrlList &list, qsizetype index, Expectations ofAll)
{
    ofAll.url = trimTyped(list.cells.cell(index, list.expectUrlColumn)).toString();
    if (const QStringView status = trimTyped(list.cells.cell(index, list.expectStatusColumn));
        !status.isEmpty())
        ofAll.status = status.toString();
    QStringList texts;
    for (const qsizetype column : list.expectTextColumns)
        texts.append(trimInvisible(list.cells.cell(index, column)).toString());
    texts.removeAll(QString());
    if (!texts.isEmpty())
        ofAll.texts = texts;
    return ofAll;
}

QString whyUnreadable(const Expectations &expected, const QString &rowUrl)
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
    return why;
}

QList<Miss> missesOf(const Expectations &expected, const FetchResult &response, const Page *page)
{
    Trial trial{expected, response, page};
    for (const Rule &rule : allRules) {
        trial.kind = rule.kind;
        trial.cause = rule.cause;
        rule.check(trial);
    }
    return trial.misses;
}

bool endsWithExpectedStatus(const Expectations &expected, const FetchResult &response)
{
    const auto spec = StatusSpec::parse(expected.status);
    return spec && spec->allowsAtEnd(response.status.value_or(0));
}

} // namespace batchfetch
