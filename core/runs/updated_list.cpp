#include "runs/updated_list.h"

#include "checks/record.h"

#include <QRegularExpression>
#include <QSet>

namespace batchfetch {
namespace {

/// Returns the same key for URLs that are different spellings of one page.
QString pageKeyOf(const QString &url)
{
    static const QRegularExpression incidental(QStringLiteral(
        R"(\Ahttps?://(www\.)?|/*((index|default)\.\w+|\.(html?|php|aspx?))?(?=\?|\z)|[?&](utm_\w+|fbclid|gclid)=[^&]*)"));
    return url.toLower().remove(incidental);
}

struct ChosenReplacements {
    Replacements replacements;
    /// These count the permanent redirects that are not replaced.
    qsizetype doubtful = 0;
    qsizetype toOnePage = 0;
};

/// Collects the permanent redirects that are safe to apply. It leaves out those where several pages lead to
/// one target, because that usually means the pages were removed.
Fallible<ChosenReplacements> chooseReplacements(const RunRows &rows)
{
    constexpr qsizetype minMergedPages = 3;
    struct Move {
        QString from;
        QString to;
        /// It is empty if the target is another spelling of the same page.
        QString target;
    };
    ChosenReplacements chosen;
    QList<Move> safe;
    QHash<QString, QSet<QString>> pagesByTarget;
    const auto take = [&](const Row &row) {
        if (!row.record || !isPermanentRedirect(*row.record))
            return true;
        const FetchResult &facts = row.record->facts;
        const QString page = pageKeyOf(facts.redirects.first().url);
        const QString target = page == pageKeyOf(facts.finalUrl)
                                   ? QString()
                                   : QString(pageKeyOf(facts.finalUrl) + facts.fragment);
        if (!target.isEmpty())
            pagesByTarget[target].insert(page);
        if (isSafeToReplace(*row.record))
            safe.append({facts.url, updatedUrl(row), target});
        else
            ++chosen.doubtful;
        return true;
    };
    if (auto problem =
            rows.forEach(rows.indexesOfDigests([](const RowDigest &row) { return row.hasMoved; }), take))
        return *problem;
    for (const Move &move : std::as_const(safe)) {
        if (pagesByTarget.value(move.target).size() < minMergedPages)
            chosen.replacements.insert(move.from, move.to);
        else
            ++chosen.toOnePage;
    }
    return chosen;
}

QString describeSkippedRedirects(const ChosenReplacements &chosen)
{
    QStringList notices;
    addCountNotice(notices, chosen.doubtful,
                   Text::tr("Left %1 link whose new address is doubtful: an unrelated site, a session id, or "
                            "a web page in place of a document."),
                   Text::tr("Left %1 links whose new addresses are doubtful: an unrelated site, a session "
                            "id, or a web page in place of a document."));
    addCountNotice(notices, chosen.toOnePage,
                   Text::tr("Left %1 link that leads to the same page as several others."),
                   Text::tr("Left %1 links that lead to the same page as several others."));
    return notices.join(u' ');
}

/// Writes a sitemap's entries one per line, because the user's list contains only the sitemap's URL.
Fallible<UpdatedFile> listSitemapEntries(const RunRows &rows, const Replacements &replacements)
{
    UpdatedFile list{{}, updatedFileName(Text::tr("sitemap"), QStringLiteral("txt"))};
    const auto problem = rows.forEach(rows.allIndexes(), [&](const Row &row) {
        const auto move = row.record ? replacements.constFind(row.record->facts.url) : replacements.cend();
        list.bytes += (move == replacements.cend() ? row.url : *move).toUtf8() + '\n';
        list.replaced += move == replacements.cend() ? 0 : 1;
        return true;
    });
    return problem ? Fallible<UpdatedFile>(*problem) : list;
}

} // namespace

Fallible<UpdatedList> UpdatedList::of(const EditableList &list, const ListOrigin &origin, const RunRows &rows)
{
    const auto chosen = chooseReplacements(rows);
    if (!chosen)
        return chosen.problem();
    auto file = list.choices.readsSitemaps ? listSitemapEntries(rows, chosen->replacements)
                                           : updateList(list, origin, chosen->replacements);
    if (!file)
        return file.problem();
    appendSentence(file->notice, describeSkippedRedirects(*chosen));
    return UpdatedList{std::move(*file)};
}

} // namespace batchfetch
