#include "runs/batch/row_rules.h"

#include "base/masking.h"
#include "base/text.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "checks/page/pattern.h"

namespace batchfetch {
namespace {

// A search that hits the match limit is slow, so the limit is lowered after this many.
constexpr int maxSearchesAtFullLimit = 10;

Pattern::Search searchRow(const Pattern &pattern, const ListRow &row)
{
    const Pattern::Search asTyped = pattern.searchIn(trimTyped(row.typed).toString());
    if (asTyped != Pattern::Search::Absent)
        return asTyped;
    const auto url = parseUrl(row.url);
    const QString sent = url ? url->asSent() : row.typed;
    return sent == row.typed ? asTyped : pattern.searchIn(sent);
}

} // namespace

Expectations expectationsOf(const UrlList &list, qsizetype index, Expectations listWide)
{
    listWide.url = trimTyped(list.cells.cell(index, list.expectUrlColumn)).toString();
    if (const QStringView status = trimTyped(list.cells.cell(index, list.expectStatusColumn));
        !status.isEmpty())
        listWide.status = status.toString();
    listWide.sha256 = trimTyped(list.cells.cell(index, list.expectSha256Column)).toString();
    QStringList texts;
    for (const qsizetype column : list.expectTextColumns)
        texts.append(trimInvisible(list.cells.cell(index, column)).toString());
    texts.removeAll(QString());
    if (!texts.isEmpty())
        listWide.texts = texts;
    if (const auto unread = list.unreadSitemaps.constFind(index); unread != list.unreadSitemaps.cend())
        listWide.unreadSitemap = *unread;
    return listWide;
}

std::optional<QString> urlToRequest(const UrlList &list, qsizetype index, const Checks &checks)
{
    const ListRow row = list.rows[index];
    return checks.maskedLinks && list.linkRules.isFound(index)
               ? checks.maskedLinks->unmask(row.typed, row.url)
               : row.url;
}

Provenance provenanceOf(const UrlList &list, qsizetype index)
{
    if (list.linkRules.isFound(index))
        return {false, list.links[index].isFromPublicServer};
    if (list.sitemaps.isEmpty())
        return {};
    const QString source = list.sources.value(list.rows[index].source);
    return {!startsWithHttp(source), list.publicSitemaps.contains(source)};
}

RowRecord Skips::Reason::recordFor(qsizetype index, const QString &url) const
{
    RowRecord record{{}, {cause.info().verdict, message}, {}, {}, cause};
    record.facts.index = index;
    record.facts.url = displayUrl(url);
    record.facts.outcome = cause == "non-web" ? Outcome::InvalidUrl : Outcome::Cancelled;
    return record;
}

Skips::Reason Skips::lackOfSecret()
{
    return {
        "no-password",
        Text::tr("Not fetched: the password or token in its URL is not stored. Fetch the original list.")};
}

std::shared_ptr<const Skips> Skips::among(const UrlList &list, const QList<qsizetype> &indexes,
                                          const Checks &checks)
{
    Skips skips;
    if (!checks.skipsNonWeb && checks.skipped.isEmpty())
        return std::make_shared<const Skips>();
    skips.m_reasonOfRow.resize(list.rows.size());
    const auto addReason = [&](CauseId cause, const QString &message) {
        skips.m_reasons.append({cause, message});
        return static_cast<int>(skips.m_reasons.size());
    };
    const int empty = addReason("non-web", Text::tr("Skipped: this row has no URL."));
    const int other = addReason("non-web", Text::tr("Skipped: this is not an http or https link."));
    for (const qsizetype index : checks.skipsNonWeb ? indexes : QList<qsizetype>()) {
        if (const ListRow row = list.rows[index]; row.isNoWebLink())
            skips.m_reasonOfRow[index] = trimTyped(row.url).isEmpty() ? empty : other;
    }

    for (Pattern &pattern : Pattern::parseAll(checks.skipped)) {
        const QString shown = excerpt(pattern.typed(), 80);
        const QString tooSlow = Text::tr("Not fetched: the regular expression “%1”, for rows to skip, ran "
                                         "into its match limit. Simplify it.")
                                    .arg(shown);
        const int matches = addReason("skip", Text::tr("Skipped: the URL matches “%1”.").arg(shown));
        const int hitsLimit = addReason("bad-expectation", tooSlow);
        int stoppedSearches = 0;
        for (const qsizetype index : indexes) {
            const auto search =
                skips.reasonFor(index) ? Pattern::Search::Absent : searchRow(pattern, list.rows[index]);
            if (search == Pattern::Search::Stopped && ++stoppedSearches == maxSearchesAtFullLimit)
                pattern.tightenLimit();
            if (search != Pattern::Search::Absent)
                skips.m_reasonOfRow[index] = search == Pattern::Search::Found ? matches : hitsLimit;
        }
    }
    return std::make_shared<const Skips>(std::move(skips));
}

const Skips::Reason *Skips::reasonFor(qsizetype index) const
{
    const int number = index < std::ssize(m_reasonOfRow) ? m_reasonOfRow[index] : 0;
    return number == 0 ? nullptr : &m_reasons[number - 1];
}

} // namespace batchfetch
