#pragma once

#include "checks/decision.h"
#include "lists/url_list.h"

#include <array>

namespace batchfetch {

/// What a row is compared with: its last result in which the link was checked.
struct PreviousResult {
    Verdict verdict = Verdict::Ok;
    /// 0 if there was no response. This and `finalUrl` are unset if an export did not have the column.
    std::optional<int> status{};
    std::optional<QString> finalUrl{};
    /// This is carried over while the results are unsure.
    QString failingSince{};
    /// What the user has been told: the last verdict that was not unsure, or an unsure one that was reported
    /// as `broke`. Unset in a run of format 1, whose changes depend on `verdict` alone.
    std::optional<Verdict> knownVerdict{};
    /// The values and the watch hash. Each is carried over until a result has a newer one.
    std::shared_ptr<const Content> content{};

    friend bool operator==(const PreviousResult &, const PreviousResult &) = default;
};

/// What a dry run would send for a row.
struct PlannedRequest {
    /// Empty if the row is invalid or skipped.
    QString url;
    /// The repairs that the URL needs, or why it cannot be sent.
    QString message;
    bool isSkipped = false;
};

/// What reading a sitemap has found out about a row.
struct SitemapFacts {
    /// See UrlList::unreadSitemaps.
    std::optional<Verdict> unread{};
    /// See ListRow::isRepeat.
    bool isRepeat = false;
};

/// One row of a run, as the table and the writers get it. All columns are computed from it.
struct Row {
    /// The position in the list, from 0.
    qsizetype index = 0;
    /// As the user typed it, trimmed, with *** for a password.
    QString url;
    /// A remark from reading the list.
    QString note{};
    /// The user's other cells.
    QStringList cells{};
    /// The file or sitemap that the row came from, and its line there or 0.
    QString source{};
    int line = 0;
    /// What is fetched. It differs from `url` if, for example, a base URL has completed a path.
    QString fetchUrl{};
    SitemapFacts sitemap{};
    /// Set only in a run that follows links. `linkingPages` has the URLs of its RowLinks::pages.
    std::optional<RowLinks> links{};
    QStringList linkingPages{};
    /// Set only in a dry run.
    std::optional<PlannedRequest> plan{};
    /// Set once the row is done.
    std::optional<RowRecord> record{};
    std::optional<PreviousResult> previous{};
    /// The row was found on a page, and its previous result has not been looked up yet.
    bool awaitsComparison = false;
    /// Sentences that say how the values and the watched content differ from the previous ones.
    QString difference{};
    /// If the main text has changed, these are the previous one and the new one, as in Content::packedText.
    std::pair<QByteArray, QByteArray> changedText{};
};

/// How much of a saved row is read. Its headers alone take as long as the rest of its record.
enum class RowParts {
    List,       ///< The row has no record, even if it is done.
    FewHeaders, ///< The record may have only the headers that its verdict and its other columns depend on.
    All,
};

SitemapFacts sitemapFactsOf(const UrlList &list, qsizetype index);
/// Returns what the list has of a row. Its secrets are not masked yet.
Row rowOfList(const UrlList &list, qsizetype index);
/// Returns a text such as "and 12 more pages" if Row::linkingPages does not name all, or an empty string.
QString describeFurtherPages(const Row &row);

/// The name of a verdict for people to read, such as "OK".
QString verdictLabel(Verdict verdict);
/// Returns, for example, "404", or "302 → 200" after a redirect. A status that repeats is given once.
/// A browser's status follows if it differs.
QString describeStatuses(const RowRecord &record);

/// The URL at which a browser ends after the record's redirects.
QString redirectTarget(const RowRecord &record);
/// The replacement that the user has typed, or the target of the row's redirect if that is safe to put into
/// the list, and otherwise the row's own URL.
QString updatedUrl(const Row &row);
/// Where the Wayback Machine shows its latest copy of the page. It is empty unless the row needs attention.
QString archiveUrl(const Row &row);

/// How a row's result differs from its previous one.
enum class Change : quint8 { None, Broke, Fixed, Changed, New, Same };
/// In the order in which summaries list them.
inline constexpr std::array allChanges{Change::Broke, Change::Fixed, Change::Changed, Change::New,
                                       Change::Same};

/// The text of the `change` column, which is empty for Change::None.
QString changeName(Change change);
/// Returns the names of the values that are known in both results, and differ.
QStringList changedValues(const RowRecord &now, const PreviousResult &before);
/// Whether both results have a watch hash, and those differ.
bool hasChangedContent(const RowRecord &now, const PreviousResult &before);
Change changeOf(const RowRecord &now, const std::optional<PreviousResult> &before);
/// Returns Change::None until the row is done.
Change changeOf(const Row &row);
/// When the row first failed after it last passed. Empty unless it is failing.
QString failingSince(const RowRecord &now, const std::optional<PreviousResult> &before);
/// What a later run will be compared with. Returns nothing if the link was not checked.
std::optional<PreviousResult> asPrevious(const RowRecord &now, const std::optional<PreviousResult> &before);

} // namespace batchfetch
