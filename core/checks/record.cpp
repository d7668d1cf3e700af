#include "checks/record.h"

#include "base/masking.h"
#include "base/url/web_url.h"

namespace batchfetch {
namespace {

void maskTextsOf(RowRecord &record, const auto &masked)
{
    record.judgement.message = masked(record.judgement.message);
    if (!record.page)
        return;
    PageFacts page = *record.page;
    for (QString *text : {&page.title, &page.h1, &page.description, &page.canonical})
        *text = masked(*text);
    if (page != *record.page)
        record.page = std::make_shared<PageFacts>(std::move(page));
}

void maskBrowserUrl(RowRecord &record, const auto &masked)
{
    if (!record.visit)
        return;
    BrowserVisit visit = *record.visit;
    visit.url = masked(visit.url);
    record.visit = std::make_shared<BrowserVisit>(std::move(visit));
}

} // namespace

std::shared_ptr<const Content> sharedUnlessEmpty(Content content)
{
    return content == Content() ? nullptr : std::make_shared<const Content>(std::move(content));
}

void RowRecord::setCauseCode(const QString &code)
{
    constexpr CauseId other = "other";
    const auto known = CauseId::fromCode(code);
    cause = known.value_or(other);
    unknownCause = known ? QString() : code;
}

void maskSecrets(RowRecord &record)
{
    maskSecrets(record.facts);
    maskTextsOf(record, maskedText);
    maskBrowserUrl(record, maskedText);
}

void maskEchoedTexts(RowRecord &record, const QStringList &secrets, const QString &typed)
{
    maskTextsOf(record, [&](const QString &text) { return withoutSecretValues(text, secrets); });
    FetchResult &facts = record.facts;
    const auto masked = [&](const QString &url) { return withMaskedParameters(url, secrets, typed); };
    facts.message = withoutSecretValues(facts.message, secrets);
    facts.finalUrl = masked(facts.finalUrl);
    facts.fragment = masked(facts.fragment);
    for (Redirect &hop : facts.redirects)
        hop.url = masked(hop.url);
    maskBrowserUrl(record, masked);
}

QString finalFragment(const FetchResult &result)
{
    // A redirect to a bare # removes the row's own fragment.
    return result.fragment == u"#" ? QString()
                                   : fragmentOf(result.fragment.isEmpty() ? result.url : result.fragment);
}

} // namespace batchfetch
