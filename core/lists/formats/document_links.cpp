#include "lists/formats/document_links.h"

#include "lists/formats/urls_in_text.h"

#include <QRegularExpression>
#include <QSet>

namespace batchfetch {
namespace {

/// Removes the white space that a browser ignores in a link.
QString cleanedReference(QStringView reference)
{
    return trimInvisible(reference).toString().remove(u'\n').remove(u'\r').remove(u'\t');
}

bool startsWithScheme(const QString &reference)
{
    static const QRegularExpression scheme(QStringLiteral(R"(\A[A-Za-z][A-Za-z0-9+.-]*+:)"));
    return scheme.match(reference.left(40)).hasMatch();
}

ListRow rowOfRelative(const QString &reference, const DocumentLinks::Base &base)
{
    QString url = resolveReference(*base.url, reference);
    QString note;
    if (const auto parsed = url.contains(u"./") ? parseUrl(url) : Problem()) {
        url = parsed->origin() + parsed->pathAndQuery +
              (url.contains(u'#') ? url.sliced(url.indexOf(u'#')) : QString());
        note = parsed->repairs;
    }
    const QString origin = base.url->origin();
    if (base.hasUsersOrigin && url.startsWith(origin + u'/') && !url.startsWith(origin + QLatin1String("//")))
        url.remove(0, origin.size());
    return {url, url, note};
}

/// Counts XML namespaces and DTD identifiers, which look like URLs but are not links.
qsizetype countNamespaces(QStringView document)
{
    qsizetype count = 0;
    for (qsizetype start = findHttp(document); start >= 0; start = findHttp(document, start + 1)) {
        const QStringView before = document.first(start).right(30);
        if (before.sliced(before.lastIndexOf(u' ') + 1).contains(u"xmlns") || before.contains(u"//EN\""))
            ++count;
    }
    return count;
}

} // namespace

DocumentLinks::DocumentLinks(const ListOptions &options)
{
    if (const auto base = parseUrl(options.baseUrl))
        m_usersBase = {*base, true};
}

DocumentLinks::Base DocumentLinks::rebased(const Base &outer, QStringView reference)
{
    if (reference.isEmpty())
        return outer;
    const QString cleaned = cleanedReference(reference);
    m_urlsSeen += countHttp(cleaned);
    const bool isAbsolute = startsWithHttp(cleaned);
    if (!isAbsolute && !outer.url)
        return outer;
    const QString resolved = isAbsolute ? cleaned : resolveReference(*outer.url, cleaned);
    // Resolving a link takes time in proportion to the base, so a very long base could take hours.
    constexpr qsizetype maxBaseLength = 2000;
    if (resolved.size() > maxBaseLength)
        return {};
    const auto url = parseUrl(resolved);
    return url ? Base{*url, outer.hasUsersOrigin && url->origin() == outer.url->origin()} : outer;
}

void DocumentLinks::addLink(QStringView reference, const Base &base, int line)
{
    const QString cleaned = cleanedReference(reference);
    if (cleaned.isEmpty() || cleaned.startsWith(u'#') || isOverLimit())
        return;
    m_urlsSeen += countHttp(cleaned);
    const bool isAbsolute = startsWithScheme(cleaned);
    // A mistyped scheme such as htp: becomes an invalid row, whereas mailto: is only counted.
    const bool isMeantForTheWeb =
        cleaned.startsWith(u"ht", Qt::CaseInsensitive) || cleaned.startsWith(u"ttp");
    if (isAbsolute ? !isMeantForTheWeb : !base.url) {
        ++(isAbsolute ? m_nonWeb : m_relative);
        return;
    }
    ListRow row = isAbsolute ? ListRow::of(cleaned) : rowOfRelative(cleaned, base);
    row.line = line;
    m_list.rows.append(row);
    m_isMention.push_back(false);
    m_characters += row.url.size();
    ++m_links;
}

void DocumentLinks::addMention(const ListRow &row)
{
    m_urlsSeen += countHttp(row.url);
    m_list.rows.append(row);
    m_isMention.push_back(true);
}

bool DocumentLinks::isOverLimit() const
{
    return std::max(m_links, m_list.rows.size() - m_links) > maxListRows || m_characters > maxListBytes / 2;
}

Fallible<UrlList> DocumentLinks::finish(QStringView document)
{
    if (isOverLimit())
        return m_characters > maxListBytes / 2 ? listTooLarge() : tooManyRows();
    QSet<QString> linked;
    for (qsizetype row = 0; row < m_list.rows.size() && m_links < m_list.rows.size(); ++row) {
        const QString url = m_list.rows[row].url;
        if (!m_isMention[row])
            linked.insert(url.startsWith(u'/') ? m_usersBase.url->origin() + url : url);
    }
    std::vector<bool> isLinkedToo = m_isMention;
    for (qsizetype row = 0; row < m_list.rows.size(); ++row) {
        if (m_isMention[row]) {
            const QString url = m_list.rows[row].url;
            isLinkedToo[row] = linked.contains(url) || linked.contains(url + u'/');
        }
    }
    m_list.rows.remove(isLinkedToo);
    if (m_list.rows.size() > maxListRows)
        return tooManyRows();

    m_list.needsBaseUrl = m_relative > 0;
    addCountNotice(m_list.notices, m_relative, Text::tr("Skipped %1 relative link, which needs a base URL."),
                   Text::tr("Skipped %1 relative links, which need a base URL."));
    addCountNotice(m_list.notices, m_nonWeb, Text::tr("Skipped %1 link that is not http or https."),
                   Text::tr("Skipped %1 links that are not http or https."));
    addCountNotice(m_list.notices, countHttp(document) - m_urlsSeen - countNamespaces(document),
                   Text::tr("Skipped %1 URL that is not a link, as in a comment, a script or an id."),
                   Text::tr("Skipped %1 URLs that are not links, as in comments, scripts or ids."));
    return std::move(m_list);
}

} // namespace batchfetch
