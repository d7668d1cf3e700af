#include "checks/row_checker.h"

#include "base/http.h"
#include "base/masking.h"
#include "base/text.h"
#include "base/url/password.h"
#include "checks/decision.h"

namespace batchfetch {
namespace {

/// Gives the record a cause and that cause's verdict, and puts `message` before its present one.
void overrule(RowRecord &record, CauseId cause, QString message)
{
    appendSentence(message, record.judgement.message);
    record.judgement = {cause.info().verdict, message};
    record.cause = cause;
}

Expectations withoutContent(const Expectations &expected)
{
    return {.status = expected.status,
            .permanent = expected.permanent,
            .maxHops = expected.maxHops,
            .certificateDays = expected.certificateDays};
}

bool isExcused(const Suspicion &suspicion, const Expectations &expected, const QList<UnmetExpectation> &unmet)
{
    const auto lacks = [&](CauseId cause) {
        return std::ranges::none_of(unmet, [&](const UnmetExpectation &each) { return each.cause == cause; });
    };
    switch (suspicion.excuse) {
    case Suspicion::Excuse::None: break;
    case Suspicion::Excuse::ExpectedUrl: return !expected.url.isEmpty();
    case Suspicion::Excuse::ExpectedStatusOrSource:
        return (!expected.status.isEmpty() && lacks("expect-status")) ||
               (!expected.sources.isEmpty() && lacks("expect-source"));
    }
    return false;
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
                     const QList<Suspicion> &suspicions)
{
    const Cause cause = causeOf(facts);
    Judgement judgement = judge(facts);
    RowRecord record{.facts = std::move(facts), .judgement = std::move(judgement), .cause = cause};
    if (page) {
        record.page = std::make_shared<PageFacts>(page->facts);
        record.content = sharedUnlessEmpty(page->content);
    }
    if (record.facts.outcome == Outcome::InvalidUrl ||
        (record.judgement.verdict == Verdict::Unchecked && cause != Cause::Status))
        return record;
    if (const QString why = describeInvalidExpectations(expected, record.facts.url); !why.isEmpty()) {
        overrule(record, "bad-expectation", why);
        return record;
    }
    if (record.facts.outcome != Outcome::Response || cause == Cause::Challenge)
        return record;
    if (const Suspicion gravest = suspicions.value(0); gravest.cause == "challenge") {
        overrule(record, gravest.cause, gravest.message);
        return record;
    }
    if (page && !page->refresh.isEmpty()) {
        overrule(record, {},
                 Text::tr("The page refreshes to %1, which was not followed.")
                     .arg(excerpt(displayUrl(page->refresh))));
        record.judgement.verdict = Verdict::Redirected;
    }

    const QList<UnmetExpectation> unmet = findUnmetExpectations(expected, record.facts, page);
    applyExpectations(record, expected, unmet);
    const auto suspicion = std::ranges::find_if(
        suspicions, [&](const Suspicion &each) { return !isExcused(each, expected, unmet); });
    if (suspicion != suspicions.end() && failed(record.judgement.verdict))
        appendSentence(record.judgement.message, suspicion->message);
    else if (suspicion != suspicions.end())
        overrule(record, suspicion->cause, suspicion->message);
    if (page)
        appendSentence(record.judgement.message, page->contentNote);
    return record;
}

SamePageRecords::SamePageRecords(const RowRecord &fetched) : m_page(withoutReview(fetched))
{
    m_page.facts.body.clear();
    m_page.facts.saveFailed = false;
    m_page.firstFailedAt.clear();
    m_page.sharesResponse = true;
    if (!fetched.links)
        return;
    // The record replaces any that the row had when it was fetched itself.
    m_page.links =
        std::make_shared<LinkRecord>(LinkRecord{{}, {}, fetched.links->judgement, fetched.links->cause});
    if (!fetched.links->packedAnchors.isEmpty())
        m_anchors = PageAnchors::unpack(fetched.links->packedAnchors);
}

RowRecord SamePageRecords::recordFor(qsizetype index, const QString &url) const
{
    RowRecord record = m_page;
    record.facts.index = index;
    record.facts.url = displayUrl(url);
    // The page's values and unmet expectations would otherwise be repeated for each of its anchors.
    const bool isOfAnchor = url.contains(u'#');
    if (isOfAnchor)
        record.content = nullptr;
    if (record.links && (isOfAnchor || record.cause == "missing-anchor")) {
        record.judgement = record.links->judgement;
        record.setCauseCode(record.links->cause);
    }
    if (m_anchors && passed(record.judgement.verdict)) {
        if (const QString missing = m_anchors->describeIfMissing(anchorOf(record.facts)); !missing.isEmpty())
            overrule(record, "missing-anchor", missing);
    }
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
    QList<RowRecord> records;
    checkOrWait(std::move(result), records);
    return records;
}

QList<RowRecord> RowChecker::checkFollowUp(const InspectedResult &followUp)
{
    if (followUp.cause == Cause::Stopped)
        return {};
    const WebUrl url = *parseUrl(followUp.url);
    if (url.pathAndQuery == RobotsTxt::path) {
        m_robots.insert(url.origin(),
                        RobotsTxt::of(followUp, PageInspector::robotsBodyOf(followUp), u"googlebot"));
    } else {
        const Inspection *inspection = PageInspector::inspectionOf(followUp);
        // A site that sends visitors to its login or its consent wall does so whether a page exists or not.
        const CauseId cause = inspection ? inspection->suspicions.value(0).cause : CauseId();
        const bool catchesAll =
            !originsToProbe(followUp).isEmpty() && cause != "to-login" && cause != "to-consent";
        m_probed.insert(url.origin(), catchesAll ? std::optional(CatchAll(followUp, inspection->fingerprint))
                                                 : std::nullopt);
    }
    QList<RowRecord> records;
    for (InspectedResult &row : m_waiting.take(url.origin()))
        checkOrWait(std::move(row), records);
    return records;
}

QList<RowRecord> RowChecker::takeWaitingRows()
{
    QList<RowRecord> records;
    for (const QList<InspectedResult> &rows : std::exchange(m_waiting, {})) {
        for (const InspectedResult &row : rows) {
            RowRecord &record = records.emplace_back(recordOf(row));
            record.judgement = {
                Verdict::Unchecked,
                Text::tr("The batch was stopped before this site's probe or robots.txt had been fetched.")};
            record.cause = Cause::Stopped;
        }
    }
    return records;
}

RowRecord RowChecker::recordOf(const InspectedResult &result, const std::optional<Suspicion> &fromProbe) const
{
    Expectations expected = m_expectationsOf(result.index);
    if (!PageInspector::isContentChecked(m_checks, result))
        expected = withoutContent(expected);
    const Inspection *found = PageInspector::inspectionOf(result);
    Inspection inspection = found ? *found : Inspection();
    applyRobots(result, inspection.page);
    if (fromProbe)
        inspection.suspicions.prepend(*fromProbe);
    RowRecord record =
        makeRecord(result, expected, found ? &inspection.page : nullptr, inspection.suspicions);
    // The row's note already says why the sitemap could not be read.
    if (expected.unreadSitemap && passed(record.judgement.verdict)) {
        record.judgement.verdict = *expected.unreadSitemap;
        record.cause = "unread-sitemap";
    }
    if (m_checks.links.findsLinks())
        addLinks(record, std::move(inspection), found != nullptr);
    return record;
}

void RowChecker::addLinks(RowRecord &record, Inspection inspection, bool isInspected) const
{
    inspection.suspicions.removeIf([](const Suspicion &each) { return each.cause == "missing-anchor"; });
    const RowRecord plain = makeRecord(record.facts, withoutContent(m_checks.expected),
                                       isInspected ? &inspection.page : nullptr, inspection.suspicions);
    record.links = std::make_shared<LinkRecord>(LinkRecord{
        inspection.packedLinks,
        inspection.packedAnchors,
        {plain.judgement.verdict, maskedText(withoutSecretValues(plain.judgement.message, m_checks.secrets))},
        plain.causeCode()});

    // A run that has missed links must not look complete.
    if (!passed(record.judgement.verdict))
        return;
    if (!inspection.hasAllLinks) {
        const QString why = Page::whyIncomplete(inspection.page.extent);
        overrule(record, "undecided",
                 Text::tr("Not all links of this page were read: %1.")
                     .arg(why.isEmpty() ? Text::tr("it has too many") : why));
    } else if (record.facts.index < m_checks.links.crawledRows && inspection.packedLinks.isEmpty()) {
        overrule(record, "undecided",
                 inspection.page.isHtml
                     ? Text::tr("The crawl cannot start, since this leads to another site. Start it there.")
                     : Text::tr("The crawl cannot start, since this is not a web page."));
    }
}

void RowChecker::applyRobots(const InspectedResult &row, Page &page) const
{
    const auto url = PageInspector::robotsUrlFor(m_checks, row);
    const auto robots = url ? m_robots.value(url->origin()) : std::nullopt;
    if (!robots || page.facts.indexable == false)
        return;
    if (!*robots) {
        page.facts.indexable.reset();
        page.whyNotIndexable = robots->problem().message;
    } else if (const QString rule = (*robots)->ruleAgainst(RedirectChain(row).urls.last()); !rule.isEmpty()) {
        page.facts.indexable = false;
        page.whyNotIndexable = Text::tr("robots.txt has “%1”").arg(excerpt(rule, 100));
    }
}

void RowChecker::checkOrWait(InspectedResult result, QList<RowRecord> &records)
{
    if (const auto url = PageInspector::robotsUrlFor(m_checks, result);
        url && !m_robots.contains(url->origin()))
        return m_waiting[url->origin()].append(std::move(result));
    RowRecord record = recordOf(result);
    std::optional<Suspicion> suspicion;
    for (const WebUrl &url :
         m_checks.probes &&passed(record.judgement.verdict) ? originsToProbe(result) : QList<WebUrl>()) {
        const auto probed = m_probed.constFind(url.origin());
        if (probed == m_probed.cend())
            return m_waiting[url.origin()].append(std::move(result));
        if (*probed && !suspicion)
            suspicion = (*probed)->suspicionOf(RedirectChain(result),
                                               PageInspector::inspectionOf(result)->fingerprint);
    }
    records.append(suspicion ? recordOf(result, suspicion) : std::move(record));
}

} // namespace batchfetch
