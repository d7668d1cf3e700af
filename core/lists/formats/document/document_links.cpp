#include "lists/formats/document/document_links.h"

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

/// Recognises what prose says about URLs, such as "https://" or "https://{host}/a".
bool isPlaceholder(const QString &url)
{
    return url.contains(u'{') || hostOf(url).isEmpty();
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

DocumentLinks::DocumentLinks(const ListOptions &options) : m_isInFolder(!options.pathInFolder.isEmpty())
{
    auto base = parseUrl(options.baseUrl);
    if (!base)
        return;
    // The base URL is that of the folder, and each file's links are relative to its own place below it.
    if (m_isInFolder) {
        const QString folder = base->path();
        base->pathAndQuery = folder + QLatin1String(folder.endsWith(u'/') ? "" : "/") +
                             QLatin1String(QUrl::toPercentEncoding(options.pathInFolder, "/"));
    }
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
    const bool isAbsolute = !schemeOf(QStringView(cleaned).left(40)).isEmpty();
    if (isAbsolute ? !isMeantForTheWeb(cleaned) : !base.url) {
        ++(isAbsolute ? m_list.skipped.nonWeb : m_list.skipped.relative);
        return;
    }
    ListRow row = isAbsolute ? ListRow::of(cleaned) : rowOfRelative(cleaned, base);
    row.line = line;
    append(row);
}

void DocumentLinks::addTypedLink(QStringView reference, const Base &base, int line)
{
    if (reference.startsWith(u"www.", Qt::CaseInsensitive))
        append(ListRow::of(cleanedReference(reference), line));
    else
        addLink(reference, base, line);
}

void DocumentLinks::append(const ListRow &row)
{
    m_list.rows.append(row);
    m_isMention.push_back(false);
    m_characters += row.url.size();
    ++m_links;
}

void DocumentLinks::addUrlsInProse(QStringView text, int line)
{
    static const QRegularExpression www(QStringLiteral(R"re((?<![^\s(\["<])www\.[\w-]++\.\w)re"));
    ListRows rows;
    qsizetype done = 0;
    for (const auto &match : www.globalMatch(text.contains(u"www.") ? text.toString() : QString())) {
        // Within a longer URL, the name belongs to that URL.
        const QStringView before = text.first(match.capturedStart()).right(300);
        if (match.capturedStart() < done || findHttp(before.sliced(before.lastIndexOf(u' ') + 1)) >= 0)
            continue;
        addUrlsInText(text.first(match.capturedStart()).sliced(done), rows);
        const QStringView url = urlAt(text, match.capturedStart());
        rows.append(ListRow::of(url.toString()));
        done = match.capturedStart() + url.size();
    }
    addUrlsInText(text.sliced(done), rows);
    ignoreUrlsIn(text);
    for (ListRow row : rows) {
        row.line = line;
        isPlaceholder(row.url) ? skipUrls(1) : append(row);
    }
}

void DocumentLinks::skipCode(QStringView code)
{
    m_list.skipped.inCode += countHttp(code);
    ignoreUrlsIn(code);
}

void DocumentLinks::ignoreUrlsIn(QStringView text)
{
    m_urlsSeen += countHttp(text);
}

void DocumentLinks::noteReuseOf(QStringView reference)
{
    m_urlsSeen -= countHttp(reference);
}

void DocumentLinks::addMention(const ListRow &row)
{
    if (hostOf(row.url).isEmpty())
        return;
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

    m_list.needsBaseUrl = m_list.skipped.relative > 0;
    skipUrls(std::max<qsizetype>(0, countHttp(document) - m_urlsSeen - countNamespaces(document)));
    if (!m_isInFolder)
        m_list.skipped.addNotices(m_list.notices);
    return std::move(m_list);
}

void ParagraphText::addLink(const QString &target)
{
    if (target.isEmpty() || target == m_linkOfText)
        return;
    endParagraph();
    m_linkOfText = target;
    m_links.addTypedLink(target, m_links.usersBase(), slide);
}

void ParagraphText::addText(QStringView text, const QString &link)
{
    if (link != m_linkOfText)
        endParagraph();
    m_linkOfText = link;
    m_text += text;
}

void ParagraphText::endParagraph()
{
    // Writers put soft hyphens and zero-width spaces into long URLs, so that they wrap.
    const QString text = std::exchange(m_text, {}).remove(u'\u00ad').remove(u'\u200b');
    const QString link = std::exchange(m_linkOfText, {});
    if (m_links.isOverLimit())
        return;
    if (link.isEmpty())
        m_links.addUrlsInProse(text, slide);
    else if (!link.startsWith(text.trimmed()))
        m_links.skipUrls(countHttp(text));
}

} // namespace batchfetch
