#include "base/url/host.h"
#include "base/url/web_url.h"
#include "lists/formats/formats.h"
#include "lists/formats/own_export.h"
#include "lists/formats/urls_in_text.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace batchfetch {
namespace {

class LineReader {
public:
    explicit LineReader(const ListOptions &options) : m_paths(!options.baseUrl.isEmpty()) {}

    void read(QStringView line, int number);
    [[nodiscard]] bool isOverLimit() const
    {
        return m_list.rows.size() - std::ssize(m_wordRows) > maxListRows;
    }
    Fallible<UrlList> finish();

private:
    void addRows(QStringView line);
    std::optional<ListRow> rowOfJsonObject(QStringView line);
    qsizetype addUrlsInside(QStringView line);
    void addLineWithoutUrl(QStringView line);

    bool m_paths;
    UrlList m_list;
    CommentLines m_comments;
    qsizetype m_standaloneUrls = 0;
    qsizetype m_urlsInProse = 0;
    qsizetype m_inOtherFields = 0;
    // Lines without a URL are kept until the end, when it is known whether they are prose or mistyped rows.
    std::vector<qsizetype> m_wordRows;
    // For each of those lines, this says whether it is a heading or the end of a JSON document.
    std::vector<bool> m_isHarmless;
    qsizetype m_wordsNotKept = 0;
};

void LineReader::read(QStringView line, int number)
{
    if (m_comments.skip(trimInvisible(line)))
        return;
    const qsizetype first = m_list.rows.size();
    if (line = trimTyped(line); !line.isEmpty())
        addRows(line);
    m_list.rows.setLine(first, number);
}

void LineReader::addRows(QStringView line)
{
    const bool startsWithUrl =
        startsWithHttp(line) || startsWithHost(line) || (m_paths && line.startsWith(u'/'));
    if (const auto row =
            startsWithUrl && !containsSecondUrl(line) ? rowOfLine(line) : rowOfJsonObject(line)) {
        m_list.rows.append(*row);
        ++m_standaloneUrls;
    } else if (const qsizetype found = addUrlsInside(line); found > 0) {
        (startsWithHttp(line) ? m_standaloneUrls : m_urlsInProse) += found;
    } else {
        addLineWithoutUrl(line);
    }
}

std::optional<ListRow> LineReader::rowOfJsonObject(QStringView line)
{
    if (!line.startsWith(u'{') || !line.endsWith(u'}') || !line.contains(u"\"url\""))
        return std::nullopt;
    const QJsonObject object = QJsonDocument::fromJson(line.toUtf8()).object();
    const QJsonValue url = object[u"url"];
    if (!url.isString() && !url.isNull())
        return std::nullopt;
    if (!object.contains(u"verdict") && !object.contains(u"request_url"))
        m_inOtherFields += std::max<qsizetype>(0, countHttp(line) - countHttp(url.toString()));
    return rowOfJsonExport(object);
}

qsizetype LineReader::addUrlsInside(QStringView line)
{
    // The first word is not a URL in "Node.js https://nodejs.org" or in "// https://example.com".
    const bool startsWithPath = m_paths && line.startsWith(u'/') && urlAt(line, 0) != u"//";
    if (!startsWithPath && !startsWithDefiniteHost(line))
        return addUrlsInText(line, m_list.rows);
    const QString word = urlAt(line, 0).toString();
    m_list.rows.append(ListRow::of(word));
    return 1 + addUrlsInText(line.sliced(word.size()), m_list.rows);
}

void LineReader::addLineWithoutUrl(QStringView line)
{
    if (!line.contains(u":/") && !isNonWebLink(line)) {
        if (std::ssize(m_wordRows) > maxListRows) {
            ++m_wordsNotKept;
            return;
        }
        m_wordRows.push_back(m_list.rows.size());
        const bool isHeading =
            m_standaloneUrls + m_urlsInProse == 0 && !line.contains(u'.') && !line.contains(u'/');
        m_isHarmless.push_back(isHeading || line == u"]" || line == u"}");
    }
    m_list.rows.append(ListRow::of(line.toString()));
}

Fallible<UrlList> LineReader::finish()
{
    const bool isProse = m_urlsInProse > m_standaloneUrls;
    const bool hasUrls = m_urlsInProse + m_standaloneUrls > 0;
    std::vector<bool> skip(m_list.rows.size());
    for (std::size_t i = 0; i < m_wordRows.size(); ++i)
        skip[m_wordRows[i]] = isProse || (hasUrls && m_isHarmless[i]);

    const qsizetype skipped = std::ranges::count(skip, true) + m_wordsNotKept;
    m_list.rows.remove(skip);
    if (m_list.rows.size() > maxListRows || (m_wordsNotKept > 0 && !isProse))
        return tooManyRows();
    // In a plain list, brackets at the end of a line are part of the URL.
    for (qsizetype row = 0; row < m_list.rows.size() && isProse; ++row)
        m_list.rows.replace(row, withoutLabel(m_list.rows[row]));
    m_comments.addNotice(m_list.notices);
    addCountNotice(m_list.notices, m_inOtherFields, Text::tr("Skipped %1 URL in a field other than “url”."),
                   Text::tr("Skipped %1 URLs in fields other than “url”."));
    addCountNotice(m_list.notices, skipped, Text::tr("Skipped %1 line with no URL."),
                   Text::tr("Skipped %1 lines with no URL."));
    return std::move(m_list);
}

} // namespace

bool CommentLines::skip(QStringView line)
{
    if (!line.startsWith(u'#'))
        return isCodeFence(line);
    if (line.contains(u"](http", Qt::CaseInsensitive) || line.contains(u"](<http", Qt::CaseInsensitive))
        return false;
    const QStringView words = trimInvisible(line.sliced(1));
    if (findHttp(line) >= 0 || startsWithDefiniteHost(words) || words.startsWith(u'/'))
        ++m_withUrls;
    return true;
}

void CommentLines::addNotice(QStringList &notices) const
{
    addCountNotice(notices, m_withUrls, Text::tr("Skipped %1 comment line (#) that holds a URL."),
                   Text::tr("Skipped %1 comment lines (#) that hold URLs."));
}

Fallible<UrlList> readLines(QStringView text, const ListOptions &options)
{
    LineReader reader(options);
    for (int number = 1; !text.isEmpty() && !reader.isOverLimit(); ++number)
        reader.read(takeLine(text), number);
    return reader.finish();
}

} // namespace batchfetch
