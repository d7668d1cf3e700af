#pragma once

#include "checks/page/link_search.h"
#include "lists/url_list.h"

#include <QSet>

namespace batchfetch {

/// Compares only the paths. That of `folder` must end in a slash.
bool isInFolder(const WebUrl &url, const WebUrl &folder);

/// The origins and folders within which a crawl goes from page to page.
class CrawlScope {
public:
    /// `finalUrl` is where the start has led, and is empty if it gave no response.
    void addStart(const WebUrl &start, const QString &finalUrl);

    [[nodiscard]] bool contains(const WebUrl &url) const;
    /// Whether it is on a crawled host, with or without www. Any such URL may redirect into the scope.
    [[nodiscard]] bool hasHostOf(const WebUrl &url) const;
    /// The folder of each start, in the order in which they were added.
    [[nodiscard]] const QList<WebUrl> &folders() const { return m_folders; }

private:
    QList<WebUrl> m_folders;
};

/// A page whose links are read.
struct LinkingPage {
    /// The links on its origin get its password, which the user has typed.
    WebUrl url;
    QString finalUrl;
    bool isFromPublicServer = false;
};

/// Knows the distinct URLs of a run, and counts the pages that link to each. It keeps nothing else of a page.
class LinkSet {
public:
    /// The counts start at 0, also for rows that an earlier batch has found.
    explicit LinkSet(const UrlList &list);

    /// Counts the links of a page, unless another row has led to that page before. With `mayAddRows`, each
    /// new link becomes a row of `found`, which the caller appends to the list. Returns the rows that were
    /// found as embedded resources, and to which this is the first hyperlink.
    QList<qsizetype> addPage(const LinkingPage &page, const PageLinks &links, bool mayAddRows,
                             FoundRows &found);

    /// Writes the counts into the list's UrlList::links.
    void writeCounts(UrlList &list) const;
    /// Returns sentences that count the links which have not become rows.
    [[nodiscard]] QStringList notices() const;

private:
    struct Count {
        void add(int page);

        int pages = 0;
        int lastPage = -1;
        bool isOnlyEmbedded = false;
        QList<int> firstPages{};
    };

    /// Returns -1 if the link is no row. `key` receives the text under which it is or would be known.
    qsizetype rowOf(const QString &url, QByteArray &key) const;

    QHash<QByteArray, int> m_rows;
    std::vector<Count> m_counts;
    /// The index of each of UrlList::sources.
    QHash<QString, int> m_sources;
    qsizetype m_sourceCount;
    qsizetype m_listedRows;
    QSet<int> m_countedPages;
    /// The hashes of the links that could not become rows.
    QSet<std::size_t> m_withoutRow;
    qsizetype m_characters = 0;
    qsizetype m_nonWeb = 0;
    qsizetype m_withinPage = 0;
};

} // namespace batchfetch
