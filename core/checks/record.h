#pragma once

#include "base/cause.h"
#include "base/verdicts.h"

#include <QMap>

#include <memory>

namespace batchfetch {

struct Review;

/// A page's metadata. Each text is one line of at most 1,000 characters.
struct PageFacts {
    QString title{};
    QString h1{};
    QString description{};
    QString canonical{};
    QString robots{};
    /// This is known only for a 2xx response.
    std::optional<bool> indexable{};

    friend bool operator==(const PageFacts &, const PageFacts &) = default;
};

/// What a run keeps of a 2xx response's body. Its secrets are masked.
struct Content {
    /// The extracted values by the name of their column. One that could not be determined is absent.
    QMap<QString, QString> values{};
    /// In a watching run, this is the SHA-256 of a page's main text, or of any other body.
    QString watchHash{};
    QString sha256{};
    /// The main text in UTF-8, from qCompress(). A record that was read from a file does not have it.
    QByteArray packedText{};

    friend bool operator==(const Content &, const Content &) = default;
};

/// Returns null if the content is empty.
std::shared_ptr<const Content> sharedUnlessEmpty(Content content);

/// What a run that follows links keeps of a response, so that no page has to be fetched twice.
struct LinkRecord {
    /// These are from PageLinks::pack() and PageAnchors::pack(). Each is empty if it is not known.
    QByteArray packedLinks{};
    QByteArray packedAnchors{};
    /// The judgement and the cause of a link to this page, apart from its anchor and the expected content.
    Judgement judgement{};
    QString cause{};
};

/// What a browser got for a row.
struct BrowserVisit {
    std::optional<int> status{};
    /// Where it ended. It has a fragment only if the site has set one.
    QString url{};
    /// The path of the page's picture.
    QString screenshot{};
    /// A small JPEG of the page, which is kept only for a row that did not pass.
    QByteArray thumbnail{};
};

/// The result of one row: the facts from the fetch, and the verdict of the checks. The checks never change
/// the facts.
struct RowRecord {
    /// The text of the `cause` column.
    [[nodiscard]] QString causeCode() const { return unknownCause.isEmpty() ? cause.code() : unknownCause; }
    void setCauseCode(const QString &code);

    FetchResult facts;
    Judgement judgement;
    /// The time in ISO 8601 and UTC. It is empty for a row that was never started.
    QString fetchedAt{};
    /// If a failing row was fetched again and still fails, this is the `fetchedAt` of the first failure.
    QString firstFailedAt{};
    /// The cause in `facts`, unless a check has found another.
    CauseId cause{};
    /// This is null unless the page was read.
    std::shared_ptr<const PageFacts> page{};
    /// This is null unless the run keeps something of the body.
    std::shared_ptr<const Content> content{};
    /// A cause code that a newer release wrote to the run file. `cause` is then "other".
    QString unknownCause{};
    /// This is null unless a decision or an --accept rule applies to the row. See checks/decision.h.
    std::shared_ptr<const Review> review{};
    /// This is null unless the run follows links. From a file, only RunStore::readWithLinks() reads it.
    std::shared_ptr<const LinkRecord> links{};
    /// The response is that of another row, whose URL differs only in its fragment.
    bool sharesResponse = false;
    /// If this is set, the judgement, the page, the content and the links come from a browser.
    std::shared_ptr<const BrowserVisit> visit{};
};

/// The status that the verdict rests on, or 0.
inline int decidingStatusOf(const RowRecord &record)
{
    return (record.visit ? record.visit->status : record.facts.status).value_or(0);
}

/// The URL of the page that the verdict is about, without a fragment.
inline QString decidingUrlOf(const RowRecord &record)
{
    return record.visit && !record.visit->url.isEmpty() ? record.visit->url.section(u'#', 0, 0)
                                                        : record.facts.finalUrl;
}

inline bool hasBrowserEndedElsewhere(const RowRecord &record)
{
    return decidingUrlOf(record) != record.facts.finalUrl;
}

/// Whether the page that the verdict is about was reached by a redirect, or by a script.
inline bool leadsElsewhere(const RowRecord &record)
{
    return !record.facts.redirects.isEmpty() || hasBrowserEndedElsewhere(record);
}

/// Masks the secrets in the facts, the message and the page's metadata.
void maskSecrets(RowRecord &record);
/// Masks the `secrets` that a page has repeated in its metadata or in a redirect, and that the message may
/// quote. `typed` is the row's URL in the list.
void maskEchoedTexts(RowRecord &record, const QStringList &secrets, const QString &typed);

/// Returns an empty string if the page was not read.
inline QString titleOf(const RowRecord &record)
{
    return record.page ? record.page->title : QString();
}

/// Whether the checks passed the row, all of its redirects were 301 or 308, and no browser ended elsewhere.
bool isPermanentRedirect(const RowRecord &record);
/// Whether the target of a permanent redirect would work for others: it has no session id or masked password.
bool hasLastingTarget(const RowRecord &record);
/// Says why the target of a permanent redirect must be reviewed before it is written into the user's list.
/// Returns an empty string if it stays on the same site or keeps a word or an id of the old URL, adds no
/// session id, and does not turn a document into a page.
QString doubtAboutRedirect(const RowRecord &record);
/// Whether the row is a permanent redirect without any such doubt.
bool isSafeToReplace(const RowRecord &record);
/// Returns the fragment that a browser ends at, with its "#". A redirect's fragment replaces the row's own.
QString finalFragment(const FetchResult &result);

} // namespace batchfetch
