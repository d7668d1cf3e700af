#include "runs/summary/digest.h"

#include "base/url/web_url.h"
#include "checks/page/page_decoder.h"
#include "runs/summary/merged_moves.h"

namespace batchfetch {
namespace {

CauseId groupOfStatus(int status)
{
    if (status == 404 || status == 410)
        return "missing";
    if (status == 401 || status == 403 || status == 407)
        return "access";
    if (status == 408 || status == 503)
        return "busy";
    if (status == 511)
        return "network-login";
    if (status / 100 == 5)
        return "server-error";
    return "status";
}

/// The summary groups rows by what there is to do about them. That is usually their cause.
CauseId summaryGroupOf(const RowRecord &record)
{
    const CauseId cause = record.cause;
    const int status = decidingStatusOf(record);
    const Decision decision = decisionOn(record);
    if (!decision.newUrl().isEmpty())
        return "replaced";
    if (decision.keepsUrl && record.judgement.verdict == Verdict::Redirected)
        return "kept";
    if (isAccepted(record))
        return "accepted";
    if (record.judgement.verdict == Verdict::Redirected) {
        if (!isPermanentRedirect(record))
            return "redirected";
        if (isSafeToReplace(record))
            return "moved";
        return "doubtful-move";
    }
    if (!needsAttention(record.judgement.verdict))
        return {};
    // One missing page with a thousand anchors must not hide the other missing pages.
    if (record.sharesResponse && cause != "missing-anchor" && wasChecked(record.judgement.verdict))
        return "same-page";
    if (cause == "expect-url" && status > 0 && !leadsElsewhere(record))
        return "not-redirected";
    // On an error page, the status matters more than the content that is missing.
    const bool isAboutContent = cause == "expect-text" || cause == "reject-text" ||
                                cause == "expect-source" || cause == "expect-indexable";
    if (cause == "status" || (status >= 400 && isAboutContent))
        return groupOfStatus(status);
    if (cause.isNone())
        return "other";
    return cause;
}

void noteTitle(const RowRecord &record, RowDigest &digest)
{
    if (!record.page || record.page->indexable != true || !passed(record.judgement.verdict) ||
        record.sharesResponse)
        return;
    const QString url = decidingUrlOf(record);
    if (record.page->title.isEmpty()) {
        digest.isUntitled = BodyType::of(record.facts).isHtml;
        return;
    }
    digest.titleKey = keyWithUrl(QString(record.page->title + originOf(url)), url);
}

} // namespace

HostNumbers::HostNumbers(const QStringList &names)
{
    for (const QString &name : names)
        numberOf(name);
}

qint32 HostNumbers::numberOf(const QString &host)
{
    const qint32 number = m_numbers.value(host, static_cast<qint32>(m_names.size()));
    if (number == m_names.size()) {
        m_numbers.insert(host, number);
        m_names.append(host);
    }
    return number;
}

RowDigest RowDigest::of(const RowRecord &record, const std::optional<PreviousResult> &previous,
                        SitemapFacts sitemap, HostNumbers &hosts)
{
    const FetchResult &facts = record.facts;
    const Verdict verdict = record.judgement.verdict;
    RowDigest digest{verdict,
                     changeOf(record, previous),
                     summaryGroupOf(record),
                     asksToSlowDown(facts) && !passed(verdict),
                     facts.attempts > 1,
                     facts.saveFailed,
                     record.cause == "bad-expectation",
                     isPermanentRedirect(record),
                     (facts.status || decidingStatusOf(record) > 0) && wasChecked(verdict) &&
                         !mayComeFromProxy(facts)};
    digest.isRepeat = sitemap.isRepeat;
    digest.hasDecision = decisionOn(record) != Decision();
    digest.moveKey = moveKeyOf(record);
    noteTitle(record, digest);
    if (!needsAttention(verdict) || !wasChecked(verdict) || digest.group == "replaced")
        return digest;
    // That a sitemap's pages were not checked matters more than why it could not be read.
    if (sitemap.unread)
        digest.group = "unread-sitemap";
    if (const QString host = hostOf(facts.finalUrl); !host.isEmpty())
        digest.host = hosts.numberOf(host);
    return digest;
}

} // namespace batchfetch
