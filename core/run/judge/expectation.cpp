#include "judge/expectation.h"

#include "support/cause.h"
#include "support/http.h"
#include "support/text.h"
#include "url/password.h"
#include "url/web_url.h"

#include <algorithm>

namespace batchfetch {
namespace {

/// Spreadsheets also give "301.0" and "301 Moved Permanently". 0 if it is not one status.
int parseStatus(QStringView cell)
{
    const QStringView rest = cell.mid(3);
    const bool single =
        std::none_of(rest.begin(), rest.end(), [](QChar c) { return isAsciiDigit(c) && c != u'0'; });
    const int status = cell.left(3).toInt();
    return single && status >= 100 && !rest.startsWith(u'0') ? status : 0;
}

QString missedUrl(const FetchResult &result, QStringView cell)
{
    const auto row = parseUrl(result.url);
    const auto expected =
        parseUrl(row && cell.startsWith(u'/') ? resolveReference(*row, cell) : cell.toString());
    if (!expected) {
        return Text::tr("Expected “%1”, which is not a URL, and ended at %2.")
            .arg(excerpt(displayUrl(cell.toString())), result.finalUrl);
    }
    if (expected->asSent() == result.finalUrl)
        return {};
    const QString miss = result.redirects.isEmpty() ? Text::tr("Expected %1 but was not redirected from %2.")
                                                    : Text::tr("Expected %1 but ended at %2.");
    return miss.arg(expected->asSent(), result.finalUrl);
}

QString missedStatus(const FetchResult &result, QStringView cell)
{
    const int expected = parseStatus(cell);
    QList<int> came;
    if (expected / 100 == 3) {
        for (const Redirect &redirect : result.redirects)
            came.append(redirect.status);
    }
    if (came.isEmpty())
        came.append(result.status.value_or(0));
    if (expected != 0 && came.count(expected) == came.size())
        return {};

    QStringList shown;
    for (const int status : std::as_const(came))
        shown.append(QString::number(status));
    const QString miss = expected == 0 ? Text::tr("Expected “%1”, which is not a status, and got %2.")
                                       : Text::tr("Expected status %1 but got %2.");
    return miss.arg(excerpt(cell, 40), shown.join(Text::tr(", then ")));
}

void applyExpectation(RowRecord &record, QStringView url, QStringView status)
{
    const FetchResult &facts = record.facts;
    const QString urlMiss = url.isEmpty() ? QString() : missedUrl(facts, url);
    QString misses = urlMiss;
    if (!status.isEmpty())
        appendSentence(misses, missedStatus(facts, status));
    if (misses.isEmpty()) {
        const int ended = facts.status.value_or(0);
        if (isSuccessStatus(ended) || (!status.isEmpty() && ended == parseStatus(status))) {
            record.judgement = {Verdict::Ok, facts.message};
            record.cause.clear();
        }
    } else if (record.judgement.verdict != Verdict::Unsure) { // a 429 says nothing about a redirect map
        appendSentence(misses, record.judgement.message);
        record.judgement = {Verdict::Mismatch, misses};
        record.cause = urlMiss.isEmpty() ? QStringLiteral("expect-status") : QStringLiteral("expect-url");
    }
}

} // namespace

RowRecord judged(FetchResult facts, Expectation expected)
{
    const Cause cause = causeOf(facts);
    Judgement judgement = judge(facts);
    RowRecord record{.facts = std::move(facts), .judgement = std::move(judgement), .cause = causeName(cause)};
    const QStringView url = trimTyped(expected.url);
    const QStringView status = trimTyped(expected.status);
    if (record.facts.outcome == Outcome::Response && cause != Cause::Challenge &&
        !(url.isEmpty() && status.isEmpty()))
        applyExpectation(record, url, status);
    return record;
}

} // namespace batchfetch
