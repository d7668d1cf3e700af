#include "runs/judge/judging.h"

#include "base/cause.h"
#include "base/http.h"
#include "base/url/password.h"
#include "fetch/report/change.h"
#include "runs/summary/tally.h"

namespace batchfetch {
namespace {

/// Puts a finding before what the record says already.
void overrule(RowRecord &record, Verdict verdict, const QString &cause, QString message)
{
    appendSentence(message, record.judgement.message);
    record.judgement = {verdict, message};
    record.cause = cause;
}

void applyMisses(RowRecord &record, const Expectations &expected, QList<Miss> misses)
{
    const auto has = [&](Miss::Kind kind) {
        return std::any_of(misses.cbegin(), misses.cend(),
                           [&](const Miss &miss) { return miss.kind == kind; });
    };
    const FetchResult &facts = record.facts;
    const bool isMapped = !expected.url.isEmpty() || !expected.status.isEmpty();
    if (isMapped && !has(Miss::Kind::Map) &&
        (isSuccessStatus(*facts.status) || endsWithExpectedStatus(expected, facts))) {
        record.judgement = {Verdict::Ok, facts.message};
        record.cause.clear();
    }
    const Verdict verdict = record.judgement.verdict;
    // A 429 or a 511 says nothing about a redirect map or a page.
    if (verdict == Verdict::Unsure || verdict == Verdict::Unchecked)
        misses.removeIf([](const Miss &miss) { return miss.kind != Miss::Kind::Connection; });

    const auto firstUndecided = std::stable_partition(
        misses.begin(), misses.end(), [](const Miss &miss) { return miss.kind != Miss::Kind::Undecided; });
    const bool isMissed = firstUndecided != misses.begin();
    QString message;
    for (const Miss &miss : std::as_const(misses))
        appendSentence(message, miss.sentence);
    if (isMissed || (passed(verdict) && !misses.isEmpty()))
        overrule(record, isMissed ? Verdict::Mismatch : Verdict::Unsure, misses.first().cause, message);
}

} // namespace

RowRecord judged(FetchResult facts, const Expectations &expected, const Page *page,
                 const std::optional<Suspicion> &suspicion)
{
    const Cause cause = causeOf(facts);
    Judgement judgement = judge(facts);
    RowRecord record{.facts = std::move(facts), .judgement = std::move(judgement), .cause = causeName(cause)};
    if (page)
        record.page = std::make_shared<PageFacts>(page->facts);
    if (record.facts.outcome == Outcome::InvalidUrl ||
        (record.judgement.verdict == Verdict::Unchecked && cause != Cause::Status))
        return record;
    if (const QString why = whyUnreadable(expected, record.facts.url); !why.isEmpty()) {
        overrule(record, Verdict::Unchecked, badExpectation.toString(), why);
        return record;
    }
    if (record.facts.outcome != Outcome::Response || cause == Cause::Challenge)
        return record;
    if (suspicion && suspicion->cause == causeName(Cause::Challenge)) {
        overrule(record, Verdict::Unsure, suspicion->cause, suspicion->message);
        return record;
    }
    if (page && !page->refresh.isEmpty()) {
        overrule(record, Verdict::Redirected, {},
                 Text::tr("The page refreshes to %1, which was not followed.")
                     .arg(excerpt(displayUrl(page->refresh))));
    }

    applyMisses(record, expected, missesOf(expected, record.facts, page));
    // The list has said where the row should end, and that has been judged.
    if (!suspicion || (suspicion->isOfDestination && !expected.url.isEmpty()))
        return record;
    if (failed(record.judgement.verdict))
        appendSentence(record.judgement.message, suspicion->message);
    else
        overrule(record, Verdict::Unsure, suspicion->cause, suspicion->message);
    return record;
}

} // namespace batchfetch
