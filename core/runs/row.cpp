#include "runs/row.h"

#include "base/masking.h"
#include "base/text.h"
#include "base/url/web_url.h"

namespace batchfetch {
namespace {

bool hasBroken(const RowRecord &now, const std::optional<PreviousResult> &before)
{
    const Verdict verdict = now.judgement.verdict;
    if (failed(verdict))
        return !before || !failed(before->knownVerdict.value_or(before->verdict));
    // These two causes show how the site treats bots, and say nothing about the page.
    return verdict == Verdict::Unsure && before && before->knownVerdict && passed(*before->knownVerdict) &&
           now.cause != "rate-limited" && now.cause != "challenge";
}

/// Fills in from `before` what `now` lacks, so that an outage or a cut body hides no change.
std::shared_ptr<const Content> latestContent(const std::shared_ptr<const Content> &now,
                                             const std::shared_ptr<const Content> &before)
{
    if (!now || !before)
        return now ? now : before;
    Content content{before->values, now->watchHash.isEmpty() ? before->watchHash : now->watchHash};
    content.values.insert(now->values);
    return sharedUnlessEmpty(std::move(content));
}

} // namespace

SitemapFacts sitemapFactsOf(const UrlList &list, qsizetype index)
{
    const auto unread = list.unreadSitemaps.constFind(index);
    return {unread == list.unreadSitemaps.cend() ? std::nullopt : std::optional(*unread),
            list.rows.isRepeat(index)};
}

Row rowOfList(const UrlList &list, qsizetype index)
{
    const ListRow listed = list.rows[index];
    Row row{index,
            listed.typed,
            listed.note,
            list.cells.row(index),
            list.sources.value(listed.source),
            listed.line,
            listed.url,
            sitemapFactsOf(list, index)};
    if (index < list.links.size()) {
        row.links = list.links[index];
        for (const int page : std::as_const(row.links->pages))
            row.linkingPages.append(list.sources.value(page));
    }
    return row;
}

QString describeFurtherPages(const Row &row)
{
    const qsizetype more =
        row.links && !row.linkingPages.isEmpty() ? row.links->pageCount - row.linkingPages.size() : 0;
    return more > 0 ? counted(more, Text::tr("and %1 more page"), Text::tr("and %1 more pages")) : QString();
}

QString verdictLabel(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Ok: return Text::tr("OK");
    case Verdict::Redirected: return Text::tr("Redirected");
    case Verdict::Unsure: return Text::tr("Unsure");
    case Verdict::Unchecked: return Text::tr("Unchecked");
    case Verdict::Mismatch: return Text::tr("Mismatch");
    case Verdict::Skipped: return Text::tr("Skipped");
    case Verdict::Broken: return Text::tr("Broken");
    }
    return {};
}

QString describeStatuses(const RowRecord &record)
{
    const FetchResult &facts = record.facts;
    QStringList statuses;
    for (const Redirect &hop : facts.redirects)
        statuses.append(QString::number(hop.status));
    if (facts.status)
        statuses.append(QString::number(*facts.status));
    statuses.removeDuplicates();
    QString plain = statuses.join(u" → ");
    if (!record.visit || !record.visit->status || record.visit->status == facts.status)
        return plain;
    return (plain.isEmpty() ? plain : QString(plain + QLatin1String(", "))) +
           Text::tr("browser %1").arg(*record.visit->status);
}

QString redirectTarget(const RowRecord &record)
{
    return hasBrowserEndedElsewhere(record) ? record.visit->url
                                            : record.facts.finalUrl + finalFragment(record.facts);
}

QString updatedUrl(const Row &row)
{
    if (!row.record)
        return row.url;
    if (const Decision decision = decisionOn(*row.record);
        decision.keepsUrl || !decision.replacement.url.isEmpty())
        return decision.newUrl().isEmpty() ? row.url : decision.newUrl();
    return isSafeToReplace(*row.record) ? redirectTarget(*row.record) : row.url;
}

QString archiveUrl(const Row &row)
{
    const auto url =
        row.record && needsAttention(row.record->judgement.verdict) ? parseUrl(row.fetchUrl) : Problem();
    return url ? QString(QLatin1String("https://web.archive.org/web/") + maskedText(url->asSent()))
               : QString();
}

QString changeName(Change change)
{
    switch (change) {
    case Change::None: break;
    case Change::Broke: return QStringLiteral("broke");
    case Change::Fixed: return QStringLiteral("fixed");
    case Change::Changed: return QStringLiteral("changed");
    case Change::New: return QStringLiteral("new");
    case Change::Same: return QStringLiteral("same");
    }
    return {};
}

QStringList changedValues(const RowRecord &now, const PreviousResult &before)
{
    if (!now.content || !before.content)
        return {};
    QStringList names;
    for (const auto &[name, value] : now.content->values.asKeyValueRange()) {
        if (before.content->values.value(name, value) != value)
            names.append(name);
    }
    return names;
}

bool hasChangedContent(const RowRecord &now, const PreviousResult &before)
{
    return now.content && before.content && !now.content->watchHash.isEmpty() &&
           !before.content->watchHash.isEmpty() && now.content->watchHash != before.content->watchHash;
}

// The `results` view in store/schema.cpp repeats this logic in SQL.
Change changeOf(const RowRecord &now, const std::optional<PreviousResult> &before)
{
    const Verdict verdict = now.judgement.verdict;
    if (!wasChecked(verdict))
        return Change::None;
    if (hasBroken(now, before))
        return Change::Broke;
    if (!before)
        return Change::New;
    // Someone who watches for changes must hear of one that was made during an outage.
    if (hasChangedContent(now, *before) || !changedValues(now, *before).isEmpty())
        return Change::Changed;
    if (passed(verdict) && !passed(before->verdict) && !isAccepted(now))
        return Change::Fixed;
    const bool differs = verdict != before->verdict ||
                         (before->status && before->status != now.facts.status.value_or(0)) ||
                         (before->finalUrl && before->finalUrl != now.facts.finalUrl);
    return differs ? Change::Changed : Change::Same;
}

Change changeOf(const Row &row)
{
    return row.record && !row.awaitsComparison ? changeOf(*row.record, row.previous) : Change::None;
}

QString failingSince(const RowRecord &now, const std::optional<PreviousResult> &before)
{
    if (!failed(now.judgement.verdict))
        return {};
    if (before && !before->failingSince.isEmpty())
        return before->failingSince;
    return now.firstFailedAt.isEmpty() ? now.fetchedAt : now.firstFailedAt;
}

std::optional<PreviousResult> asPrevious(const RowRecord &now, const std::optional<PreviousResult> &before)
{
    if (!wasChecked(now.judgement.verdict))
        return std::nullopt;
    const Verdict verdict = now.judgement.verdict;
    PreviousResult result{verdict, now.facts.status.value_or(0), now.facts.finalUrl,
                          failingSince(now, before), verdict};
    result.content = latestContent(now.content, before ? before->content : nullptr);
    if (verdict == Verdict::Unsure && before && !hasBroken(now, before)) {
        result.knownVerdict = before->knownVerdict.value_or(before->verdict);
        result.failingSince = before->failingSince;
    }
    return result;
}

} // namespace batchfetch
