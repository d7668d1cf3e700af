#include "checks/row_checker.h"

#include "base/http.h"
#include "base/text.h"
#include "base/url/password.h"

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

RowRecord makeRecord(FetchResult facts, const Expectations &expected, const Page *page,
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
    if (!suspicion || (suspicion->isAboutFinalUrl && !expected.url.isEmpty()))
        return record;
    if (failed(record.judgement.verdict))
        appendSentence(record.judgement.message, suspicion->message);
    else
        overrule(record, suspicion->cause, suspicion->message);
    return record;
}

RowChecker::RowChecker(Checks checks, ExpectationsOfRow expectationsOf)
    : m_checks(std::move(checks)), m_expectationsOf(std::move(expectationsOf))
{
}

std::shared_ptr<Inspector> RowChecker::makeInspector() const
{
    return PageInspector::isNeededFor(m_checks) ? std::make_shared<PageInspector>(m_checks, m_expectationsOf)
                                                : nullptr;
}

QList<RowRecord> RowChecker::checkRow(InspectedResult result)
{
    QList<RowRecord> records{recordOf(result)};
    if (m_checks.probes && passed(records.first().judgement.verdict)) {
        records.clear();
        compareWithProbes(std::move(result), records);
    }
    return records;
}

QList<RowRecord> RowChecker::checkFollowUp(const InspectedResult &probe)
{
    if (probe.cause == Cause::Stopped)
        return {};
    const QString origin = parseUrl(probe.url)->origin();
    const Inspection *inspection = PageInspector::inspectionOf(probe);
    // A site that redirects visitors to its login does so whether a page exists or not.
    const bool catchesAll = !originsToProbe(probe).isEmpty() &&
                            (!inspection->suspicion || inspection->suspicion->cause != "to-login");
    m_probed.insert(origin,
                    catchesAll ? std::optional(CatchAll(probe, inspection->fingerprint)) : std::nullopt);
    QList<RowRecord> records;
    for (InspectedResult &row : m_waiting.take(origin))
        compareWithProbes(std::move(row), records);
    return records;
}

QList<RowRecord> RowChecker::takeWaitingRows()
{
    QList<RowRecord> records;
    for (const QList<InspectedResult> &rows : std::exchange(m_waiting, {})) {
        for (const InspectedResult &row : rows) {
            RowRecord &record = records.emplace_back(recordOf(row));
            record.judgement = {Verdict::Unchecked,
                                Text::tr("The batch was stopped before this page's site had been probed.")};
            record.cause = Cause::Stopped;
        }
    }
    return records;
}

RowRecord RowChecker::recordOf(const InspectedResult &result, const std::optional<Suspicion> &fromProbe) const
{
    const Expectations expected = m_expectationsOf(result.index);
    const Inspection *inspection = PageInspector::inspectionOf(result);
    RowRecord record = inspection ? makeRecord(result, expected, &inspection->page,
                                               fromProbe ? fromProbe : inspection->suspicion)
                                  : makeRecord(result, expected);
    // The row's note already says why the sitemap could not be read.
    if (expected.unreadSitemap && passed(record.judgement.verdict)) {
        record.judgement.verdict = *expected.unreadSitemap;
        record.cause = "unread-sitemap";
    }
    return record;
}

void RowChecker::compareWithProbes(InspectedResult result, QList<RowRecord> &records)
{
    std::optional<Suspicion> suspicion;
    for (const WebUrl &url : originsToProbe(result)) {
        const auto probed = m_probed.constFind(url.origin());
        if (probed == m_probed.cend())
            return m_waiting[url.origin()].append(std::move(result));
        if (*probed && !suspicion)
            suspicion = (*probed)->suspicionOf(RedirectChain(result),
                                               PageInspector::inspectionOf(result)->fingerprint);
    }
    records.append(recordOf(result, suspicion));
}

} // namespace batchfetch
