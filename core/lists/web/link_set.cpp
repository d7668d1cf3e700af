#include "lists/web/link_set.h"

#include "base/url/host.h"
#include "lists/list_reader.h"

namespace batchfetch {
namespace {

/// Spells a link so that two spellings of the same request and fragment compare equal.
QByteArray keyOfLink(const QString &url)
{
    const QString link = linkTo(url);
    return (link.isEmpty() ? url : link).toUtf8();
}

QString folderOf(const WebUrl &url)
{
    const QString path = url.path();
    return path.first(path.lastIndexOf(u'/') + 1);
}

} // namespace

bool isInFolder(const WebUrl &url, const WebUrl &folder)
{
    const QString wanted = folder.decodedPath();
    return wanted == u"/" || QString(url.decodedPath() + u'/').startsWith(wanted);
}

void CrawlScope::addStart(const WebUrl &start, const QString &finalUrl)
{
    WebUrl folder = start;
    folder.pathAndQuery = folderOf(start);
    if (const auto last = parseUrl(finalUrl); last && withoutWww(last->host) == withoutWww(start.host)) {
        // A redirect from /docs into /docs/ shows that the start is a folder. One from / to /en/ does not
        // narrow the crawl.
        WebUrl named = start;
        named.pathAndQuery = start.path() + u'/';
        const bool namesFolder = last->decodedPath().startsWith(named.decodedPath());
        const QString path = namesFolder                 ? named.pathAndQuery
                             : isInFolder(*last, folder) ? folder.pathAndQuery
                                                         : folderOf(*last);
        folder = *last;
        folder.pathAndQuery = path;
    }
    m_folders.append(folder);
}

bool CrawlScope::contains(const WebUrl &url) const
{
    return std::ranges::any_of(m_folders, [&](const WebUrl &folder) {
        return url.host == folder.host && url.port == folder.port && url.secure == folder.secure &&
               isInFolder(url, folder);
    });
}

bool CrawlScope::hasHostOf(const WebUrl &url) const
{
    return std::ranges::any_of(m_folders, [&](const WebUrl &folder) {
        return withoutWww(url.host) == withoutWww(folder.host) && url.port == folder.port;
    });
}

LinkSet::LinkSet(const UrlList &list)
    : m_counts(list.rows.size()), m_sourceCount(list.sources.size()), m_listedRows(list.listedRows())
{
    // Of rows that are repeated, the first keeps the count.
    for (auto row = static_cast<int>(list.rows.size()) - 1; row >= 0; --row) {
        const QString url = list.rows[row].url;
        m_rows.insert(keyOfLink(url), row);
        m_counts[row].isOnlyEmbedded = list.links[row].isEmbedded;
        m_characters += url.size();
    }
    for (int source = 0; source < list.sources.size(); ++source)
        m_sources.insert(list.sources[source], source);
}

QList<qsizetype> LinkSet::addPage(const LinkingPage &page, const PageLinks &links, bool mayAddRows,
                                  FoundRows &found)
{
    if (!m_sources.contains(page.finalUrl)) {
        m_sources.insert(page.finalUrl, static_cast<int>(m_sourceCount++));
        found.sources.append(page.finalUrl);
    }
    const int source = m_sources.value(page.finalUrl);
    if (m_countedPages.contains(source))
        return {};
    m_countedPages.insert(source);
    m_nonWeb += links.nonWeb;
    m_withinPage += links.withinPage;

    QList<qsizetype> nowLinked;
    for (const PageLink &link : links.links) {
        QByteArray key;
        qsizetype row = rowOf(link.url, key);
        if (row < 0 && mayAddRows && std::ssize(m_counts) < maxListRows && m_characters <= maxListBytes) {
            row = std::ssize(m_counts);
            m_rows.insert(key, static_cast<int>(row));
            m_counts.emplace_back().isOnlyEmbedded = link.isEmbedded;
            m_characters += link.url.size();
            const bool fillsList = row + 1 == maxListRows || m_characters > maxListBytes;
            found.rows.append({link.url, withCredentials(page.url, link.url), {}, source});
            found.links.append({link.text, 1, {}, link.isEmbedded, page.isFromPublicServer, fillsList});
        }
        if (row < 0) {
            m_withoutRow.insert(qHash(key));
            continue;
        }
        if (!link.isEmbedded && std::exchange(m_counts[row].isOnlyEmbedded, false))
            nowLinked.append(row);
        m_counts[row].add(source);
        // A listed page is not an orphan if another page links to one of its anchors.
        const QString target = link.url.contains(u'#') ? link.url.section(u'#', 0, 0) : page.finalUrl;
        const qsizetype whole = target == page.finalUrl ? -1 : rowOf(target, key);
        if (whole >= 0 && whole < m_listedRows)
            m_counts[whole].add(source);
    }
    return nowLinked;
}

void LinkSet::Count::add(int page)
{
    if (std::exchange(lastPage, page) != page && ++pages <= RowLinks::maxNamedPages)
        firstPages.append(page);
}

qsizetype LinkSet::rowOf(const QString &url, QByteArray &key) const
{
    // Most links are written as they are sent, and parsing each would be the main cost of a crawl.
    key = url.toUtf8();
    if (const int row = m_rows.value(key, -1); row >= 0)
        return row;
    key = keyOfLink(url);
    return m_rows.value(key, -1);
}

void LinkSet::writeCounts(UrlList &list) const
{
    for (qsizetype row = 0; row < list.links.size(); ++row) {
        QByteArray key;
        const Count &count = m_counts[row < m_listedRows ? rowOf(list.rows[row].url, key) : row];
        list.links[row].pageCount = count.pages;
        list.links[row].pages = count.firstPages;
    }
}

QStringList LinkSet::notices() const
{
    QStringList sentences;
    addCountNotice(sentences, m_withoutRow.size(),
                   Text::tr("%1 further link has no row, since the run is not complete."),
                   Text::tr("%1 further links have no rows, since the run is not complete."));
    SkippedLinks{.nonWeb = m_nonWeb}.addNotices(sentences);
    addCountNotice(sentences, m_withinPage, Text::tr("Left out %1 link to an anchor on its own page."),
                   Text::tr("Left out %1 links to anchors on their own pages."));
    return sentences;
}

} // namespace batchfetch
