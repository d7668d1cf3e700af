#include "lists/url_list.h"

#include "base/url/web_url.h"

#include <algorithm>

namespace batchfetch {
namespace {

/// Returns the index in `joined` of each column of `list`, and adds the columns that `joined` lacks.
QList<qsizetype> mergeColumns(const UrlList &list, UrlList &joined)
{
    constexpr std::array roles{&UrlList::expectUrlColumn, &UrlList::expectStatusColumn,
                               &UrlList::expectSha256Column};
    QList<qsizetype> places;
    QHash<QString, qsizetype> searchFrom; // A table may have a name twice.
    for (qsizetype column = 0; column < list.columnNames.size(); ++column) {
        const QString &name = list.columnNames[column];
        qsizetype place = joined.columnNames.indexOf(name, searchFrom.value(name));
        // Expectation columns are matched by role, because each file may have other headings for them.
        for (const auto role : roles) {
            if (column == list.*role && joined.*role >= 0)
                place = joined.*role;
        }
        if (const qsizetype nth = list.expectTextColumns.indexOf(column); nth >= 0)
            place = joined.expectTextColumns.value(nth, place);
        if (place < 0 || places.contains(place)) {
            place = joined.columnNames.size();
            joined.columnNames.append(name);
        }
        if (joined.columnNames.at(place).isEmpty())
            joined.columnNames[place] = name;
        searchFrom.insert(name, place + 1);
        places.append(place);
    }
    joined.isOwnExport = joined.isOwnExport || list.isOwnExport;
    for (const auto role : roles)
        joined.*role = places.value(list.*role, joined.*role);
    for (qsizetype nth = joined.expectTextColumns.size(); nth < list.expectTextColumns.size(); ++nth)
        joined.expectTextColumns.append(places[list.expectTextColumns[nth]]);
    return places;
}

void appendRows(const UrlList &list, UrlList &joined)
{
    for (const auto &[row, verdict] : list.unreadSitemaps.asKeyValueRange())
        joined.unreadSitemaps.insert(joined.rows.size() + row, verdict);
    for (ListRow row : list.rows) {
        row.source += static_cast<int>(joined.sources.size());
        joined.rows.append(row);
    }
    joined.sources += list.sources.isEmpty() ? QStringList{QString()} : list.sources;
}

} // namespace

bool ListRow::isNoWebLink() const
{
    // An empty row with a note is an error in the list, such as a sitemap entry without a URL.
    const QStringView text = trimTyped(url);
    return text.isEmpty() ? note.isEmpty() : isNonWebLink(text);
}

ListRow ListRows::operator[](qsizetype index) const
{
    const Entry &entry = m_entries[index];
    qsizetype next = entry.start;
    const auto take = [&](qsizetype length) {
        const qsizetype start = std::exchange(next, next + length);
        if (length == 0)
            return QString();
        return entry.isWide ? QString(m_wide.constData() + start, length)
                            : QString::fromLatin1(m_latin1.constData() + start, length);
    };
    const QString typed = take(entry.typedSize);
    return {typed,
            entry.hasOwnUrl ? take(entry.urlSize) : typed,
            take(entry.noteSize),
            entry.source,
            entry.line,
            entry.isRepeat};
}

void ListRows::replace(qsizetype index, const ListRow &row)
{
    if ((*this)[index] != row)
        m_entries[index] = pack(row);
}

void ListRows::setLine(qsizetype first, int line)
{
    for (qsizetype index = first; index < size(); ++index)
        m_entries[index].line = line;
}

void ListRows::setPlace(qsizetype index, int source, int line)
{
    m_entries[index].source = source;
    m_entries[index].line = line;
}

void ListRows::markRepeats()
{
    // Hashes take a fraction of the memory that a set of the URLs would.
    std::vector<std::pair<std::size_t, qsizetype>> hashes;
    for (qsizetype index = 0; index < size(); ++index) {
        if (const QString url = (*this)[index].typed; !url.isEmpty())
            hashes.emplace_back(qHash(url), index);
    }
    std::ranges::sort(hashes);
    for (std::size_t at = 1; at < hashes.size(); ++at) {
        const auto &[hash, index] = hashes[at];
        if (hash == hashes[at - 1].first && (*this)[index].typed == (*this)[hashes[at - 1].second].typed)
            m_entries[index].isRepeat = true;
    }
}

void ListRows::remove(const std::vector<bool> &isRemoved)
{
    qsizetype kept = 0;
    for (qsizetype index = 0; index < size(); ++index) {
        if (!isRemoved[index])
            m_entries[kept++] = m_entries.at(index);
    }
    m_entries.resize(kept);
}

ListRows::Entry ListRows::pack(const ListRow &row)
{
    const bool hasOwnUrl = row.url != row.typed;
    const QString text = hasOwnUrl || !row.note.isEmpty()
                             ? row.typed + (hasOwnUrl ? row.url : QString()) + row.note
                             : row.typed;
    const bool isWide = std::ranges::any_of(text, [](QChar c) { return c.unicode() > 0xff; });
    const Entry entry{isWide ? m_wide.size() : m_latin1.size(),
                      isWide,
                      hasOwnUrl,
                      row.isRepeat,
                      static_cast<int>(row.typed.size()),
                      static_cast<int>(row.url.size()),
                      static_cast<int>(row.note.size()),
                      row.source,
                      row.line};
    if (isWide)
        m_wide += text;
    else
        m_latin1 += text.toLatin1();
    return entry;
}

void CellStore::addCell(QStringView text)
{
    m_text += text;
    m_cellBounds.push_back(static_cast<quint32>(m_text.size()));
}

QStringView CellStore::cell(qsizetype row, qsizetype column) const
{
    if (column < 0 || column >= width(row))
        return {};
    const qsizetype at = m_rowBounds[row] + column;
    return QStringView(m_text).sliced(m_cellBounds[at], m_cellBounds[at + 1] - m_cellBounds[at]);
}

QStringList CellStore::row(qsizetype row) const
{
    QStringList cells;
    cells.reserve(width(row));
    for (qsizetype column = 0; column < width(row); ++column)
        cells.append(cell(row, column).toString());
    return cells;
}

qsizetype CellStore::width(qsizetype row) const
{
    return row + 1 < std::ssize(m_rowBounds) ? m_rowBounds[row + 1] - m_rowBounds[row] : 0;
}

QStringList ListLayout::expectTextNames() const
{
    QStringList names;
    for (const qsizetype column : expectTextColumns)
        names.append(columnNames[column]);
    return names;
}

SkippedLinks &SkippedLinks::operator+=(const SkippedLinks &other)
{
    relative += other.relative;
    nonWeb += other.nonWeb;
    inCode += other.inCode;
    notLinks += other.notLinks;
    return *this;
}

void SkippedLinks::addNotices(QStringList &notices) const
{
    addCountNotice(notices, relative, Text::tr("Skipped %1 relative link, which needs a base URL."),
                   Text::tr("Skipped %1 relative links, which need a base URL."));
    addCountNotice(notices, nonWeb, Text::tr("Skipped %1 link that is not http or https."),
                   Text::tr("Skipped %1 links that are not http or https."));
    addCountNotice(notices, inCode, Text::tr("Skipped %1 URL in code."),
                   Text::tr("Skipped %1 URLs in code."));
    addCountNotice(notices, notLinks,
                   Text::tr("Skipped %1 URL that is not a link, as in a comment, a script or an id."),
                   Text::tr("Skipped %1 URLs that are not links, as in comments, scripts or ids."));
}

QStringList UrlList::urls() const
{
    QStringList all;
    all.reserve(rows.size());
    for (const ListRow &row : rows)
        all.append(row.url);
    return all;
}

void UrlList::removeFoundRows()
{
    std::vector<bool> isFound(listedRows(), false);
    isFound.resize(rows.size(), true);
    rows.remove(isFound);
    links.clear();
}

QStringList UrlList::namedAddresses() const
{
    QStringList addresses = sitemaps;
    const qsizetype typed =
        sitemaps.isEmpty() && linkRules.findsLinks() ? listedRows() : linkRules.crawledRows;
    for (qsizetype index = 0; index < typed; ++index) {
        if (const auto url = parseUrl(rows[index].url); url && !addresses.endsWith(url->origin()))
            addresses.append(url->origin());
    }
    addresses.removeDuplicates();
    return addresses;
}

bool UrlList::hasPaths() const
{
    return needsBaseUrl || std::any_of(rows.begin(), rows.end(), [](const ListRow &row) {
               return trimTyped(row.typed).startsWith(u'/');
           });
}

Fallible<UrlList> joinLists(QList<UrlList> lists)
{
    if (lists.size() == 1)
        return lists.takeFirst();
    UrlList joined;
    for (const UrlList &list : std::as_const(lists)) {
        if (joined.rows.size() + list.rows.size() > maxListRows)
            return tooManyRows();
        appendRows(list, joined);
        joined.notices += list.notices;
        joined.timeSpent += list.timeSpent;
        joined.sitemaps += list.sitemaps;
        joined.publicSitemaps += list.publicSitemaps;
        joined.needsBaseUrl = joined.needsBaseUrl || list.needsBaseUrl;
        joined.showsSources = joined.showsSources || list.showsSources;
        if (!list.baseUrl.isEmpty())
            joined.baseUrl = list.baseUrl;
        const QList<qsizetype> places = mergeColumns(list, joined);
        QList<qsizetype> sources(joined.columnNames.size(), -1);
        for (qsizetype column = 0; column < places.size(); ++column)
            sources[places[column]] = column;
        for (qsizetype row = 0; row < list.rows.size(); ++row) {
            for (const qsizetype source : std::as_const(sources))
                joined.cells.addCell(list.cells.cell(row, source));
            joined.cells.endRow();
        }
    }
    return joined;
}

Problem tooManyRows()
{
    return {Text::tr("The list has more than %1 rows; split it into smaller lists.")
                .arg(formatCount(maxListRows))};
}

Problem listTooLarge()
{
    return {Text::tr("The list is larger than 512 MiB; split it into smaller lists.")};
}

} // namespace batchfetch
