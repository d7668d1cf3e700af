#include "checks/judging.h"

#include "base/cause.h"
#include "base/http.h"
#include "base/url/password.h"
#include "checks/record.h"

namespace batchfetch {
namespace {

/// Gives the record a cause and that cause's verdict, and puts `message` before its present one.
void overrule(RowRecord &record, CauseId cause, QString message)
{
    appendSentence(message, record.judgement.message);
    record.judgement = {cause.info().verdict, message};
    record.cause = cause;
}

void applyExpectations(RowRecord &record, const Expectations &expected, QList<UnmetExpectation> unmet)
{
    const auto has = [&](UnmetExpectation::Kind kind) {
        return std::any_of(unmet.cbegin(), unmet.cend(),
                           [&](const UnmetExpectation &each) { return each.kind == kind; });
    };
    const FetchResult &facts = record.facts;
    const bool expectsTarget = !expected.url.isEmpty() || !expected.status.isEmpty();
    if (expectsTarget && !has(UnmetExpectation::Kind::Target) &&
        (isSuccessStatus(*facts.status) || endsWithExpectedStatus(expected, facts))) {
        record.judgement = {Verdict::Ok, facts.message};
        record.cause = {};
    }
    const Verdict verdict = record.judgement.verdict;
    // A 429 or a 511 says nothing about a redirect map or a page.
    if (verdict == Verdict::Unsure || verdict == Verdict::Unchecked)
        unmet.removeIf(
            [](const UnmetExpectation &each) { return each.kind != UnmetExpectation::Kind::Connection; });

    const auto firstUndecided =
        std::stable_partition(unmet.begin(), unmet.end(), [](const UnmetExpectation &each) {
            return each.kind != UnmetExpectation::Kind::Undecided;
        });
    const bool isMismatch = firstUndecided != unmet.begin();
    QString message;
    for (const UnmetExpectation &each : std::as_const(unmet))
        appendSentence(message, each.sentence);
    if (isMismatch || (passed(verdict) && !unmet.isEmpty()))
        overrule(record, unmet.first().cause, message);
}

} // namespace

RowRecord judged(FetchResult facts, const Expectations &expected, const Page *page,
                 const std::optional<Suspicion> &suspicion)
{
    const Cause cause = causeOf(facts);
    Judgement judgement = judge(facts);
    RowRecord record{.facts = std::move(facts), .judgement = std::move(judgement), .cause = cause};
    if (page)
        record.page = std::make_shared<PageFacts>(page->facts);
    if (record.facts.outcome == Outcome::InvalidUrl ||
        (record.judgement.verdict == Verdict::Unchecked && cause != Cause::Status))
        return record;
    if (const QString why = describeInvalidExpectations(expected, record.facts.url); !why.isEmpty()) {
        overrule(record, "bad-expectation", why);
        return record;
    }
    if (record.facts.outcome != Outcome::Response || cause == Cause::Challenge)
        return record;
    if (suspicion && suspicion->cause == "challenge") {
        overrule(record, suspicion->cause, suspicion->message);
        return record;
    }
    if (page && !page->refresh.isEmpty()) {
        overrule(record, {},
                 Text::tr("The page refreshes to %1, which was not followed.")
                     .arg(excerpt(displayUrl(page->refresh))));
        record.judgement.verdict = Verdict::Redirected;
    }

    applyExpectations(record, expected, findUnmetExpectations(expected, record.facts, page));
    // A suspicion about the final URL does not count if the list says where the row should end.
    if (!suspicion || (suspicion->isOfDestination && !expected.url.isEmpty()))
        return record;
    if (failed(record.judgement.verdict))
        appendSentence(record.judgement.message, suspicion->message);
    else
        overrule(record, suspicion->cause, suspicion->message);
    return record;
}

} // namespace batchfetch
