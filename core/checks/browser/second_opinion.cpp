#include "checks/browser/second_opinion.h"

#include "base/http.h"
#include "base/text.h"
#include "checks/page/page_decoder.h"

namespace batchfetch {
namespace {

QString describePlainResult(const RowRecord &plain)
{
    const FetchResult &facts = plain.facts;
    if (facts.outcome != Outcome::Response)
        return Text::tr("A plain request failed: %1").arg(facts.message);
    const QString sentence =
        passed(plain.judgement.verdict) || plain.cause == Cause::Status
            ? Text::tr("A plain request got %1.").arg(*facts.status)
            : Text::tr("A plain request got %1 (%2).").arg(QString::number(*facts.status), plain.causeCode());
    return QString(sentence + u' ' + facts.message).trimmed();
}

bool isWebPage(const FetchResult &facts)
{
    return BodyType::of(facts).isHtml || (lacksMediaType(facts) && facts.bytes > 0);
}

/// Whether the plain request has found something that the visit could not find again.
bool plainResultStands(const RowRecord &plain, const VisitResult &visit, const RowRecord &rendered,
                       const Checks &checks)
{
    const FetchResult &facts = plain.facts;
    if (facts.outcome != Outcome::Response || !isSuccessStatus(*facts.status) ||
        visit.status != facts.status || visit.finalUrl != facts.finalUrl)
        return false;
    // A browser does not read a download.
    if (!isWebPage(facts) && !isWebPage(visit))
        return true;
    // The made-up page is not rendered, so a banner that a script adds would hide the likeness.
    return checks.probes && plain.cause == "soft-404" && passed(rendered.judgement.verdict) && plain.page &&
           rendered.page && plain.page->title == rendered.page->title && plain.page->h1 == rendered.page->h1;
}

} // namespace

bool browserMayDiffer(CauseId cause)
{
    // A browser asks the same resolver and obeys the same rules, and the last three are about the fetch
    // itself.
    constexpr CauseId beyondBrowsers[] = {"invalid-url",     "no-such-name",  "dns-failure",
                                          "private-address", "same-page",     "replaced",
                                          "unread-sitemap",  "expect-sha256", "expect-cert-days"};
    const Verdict verdict = cause.info().verdict;
    return needsAttention(verdict) && wasChecked(verdict) &&
           std::ranges::find(beyondBrowsers, cause) == std::end(beyondBrowsers);
}

bool needsVisit(const RowRecord &record, const Checks &checks, const Expectations &expected)
{
    const FetchResult &facts = record.facts;
    const Verdict verdict = record.judgement.verdict;
    if (!checks.usesBrowser() || facts.attempts == 0 || !wasChecked(verdict) || !expected.sha256.isEmpty() ||
        expected.unreadSitemap)
        return false;
    if (record.sharesResponse)
        return record.cause == "missing-anchor" && !record.visit;
    const bool isSuccess = facts.outcome == Outcome::Response && isSuccessStatus(*facts.status);
    const bool isPage = isWebPage(facts);
    if (passed(verdict))
        return checks.renders && isSuccess && isPage;
    // A file or a JSON response that has arrived is the same in a browser.
    return browserMayDiffer(record.cause) && (isPage || !isSuccess || !facts.redirects.isEmpty());
}

void takeOverRedirects(VisitResult &visit, const FetchResult &plain)
{
    // A browser escapes some characters that a plain request leaves alone.
    const auto respell = [&](QString &url) {
        for (const Redirect &known : plain.redirects + QList{Redirect{plain.finalUrl}}) {
            if (QUrl::fromPercentEncoding(known.url.toUtf8()) == QUrl::fromPercentEncoding(url.toUtf8()))
                url = known.url;
        }
    };
    respell(visit.finalUrl);
    for (Redirect &hop : visit.redirects) {
        respell(hop.url);
        const auto same = std::ranges::find(plain.redirects, hop.url, &Redirect::url);
        if (hop.status == 307 && hop.url.startsWith(u"http:") && same != plain.redirects.end())
            hop.status = same->status;
    }
}

RowRecord withSecondOpinion(RowRecord plain, const VisitResult &visit, const RowRecord &rendered,
                            const Checks &checks)
{
    RowRecord record = rendered;
    const bool isPlain = plainResultStands(plain, visit, rendered, checks);
    if (isPlain) {
        record = plain;
        appendSentence(record.judgement.message, Text::tr("A browser got the same."));
    } else if (!visit.fault.isNone() &&
               !(visit.outcome == Outcome::Response && failed(rendered.judgement.verdict))) {
        record.cause = visit.fault;
        record.judgement = {visit.fault.info().verdict, visit.message};
        // A crawl goes on with the links that the plain request has found.
        if (const auto &links = plain.links)
            record.links = std::make_shared<LinkRecord>(
                LinkRecord{links->packedLinks, links->packedAnchors, record.judgement, record.causeCode()});
    }
    if (!isPlain && wasChecked(record.judgement.verdict)) {
        appendSentence(record.judgement.message,
                       visit.status ? Text::tr("A browser decided this, and got %1.").arg(*visit.status)
                                    : Text::tr("A browser decided this."));
    }
    appendSentence(record.judgement.message, describePlainResult(plain));

    // A checksum is that of the bytes which the server has sent.
    Content content = record.content ? *record.content : Content();
    content.sha256 = plain.content ? plain.content->sha256 : QString();
    record.content = sharedUnlessEmpty(std::move(content));
    record.facts = std::move(plain.facts);
    record.facts.saveFailed = record.facts.saveFailed || visit.saveFailed;
    record.sharesResponse = plain.sharesResponse;
    record.visit = std::make_shared<BrowserVisit>(
        BrowserVisit{visit.status, visit.finalUrl + visit.fragment, visit.screenshot,
                     needsAttention(record.judgement.verdict) ? visit.thumbnail : QByteArray()});
    return record;
}

RowRecord withoutSecondOpinion(RowRecord plain)
{
    plain.judgement = {Verdict::Unchecked,
                       Text::tr("The batch was stopped before a browser had loaded this page.") + u' ' +
                           describePlainResult(plain)};
    plain.cause = Cause::Stopped;
    plain.content = nullptr;
    plain.links = nullptr;
    return plain;
}

} // namespace batchfetch
