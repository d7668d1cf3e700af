#include "list/line_form.h"

#include "list/own_export.h"
#include "list/typed_line.h"
#include "list/urls_in_text.h"
#include "support/text.h"
#include "url/host.h"
#include "url/web_url.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace batchfetch {
namespace {

std::optional<ListRow> rowOfJsonObject(QStringView line)
{
    if (!line.startsWith(u'{') || !line.endsWith(u'}') || !line.contains(u"\"url\""))
        return std::nullopt;
    const QJsonObject object = QJsonDocument::fromJson(line.toUtf8()).object();
    const QJsonValue url = object[u"url"];
    if (!url.isString() && !url.isNull())
        return std::nullopt;
    return rowOfJsonExport(object);
}

class LineReader {
public:
    explicit LineReader(bool paths) : m_paths(paths) {}

    void read(QStringView line);
    [[nodiscard]] bool isOverfull() const
    {
        return m_list.rows.size() - std::ssize(m_wordRows) > maxListRows;
    }
    Fallible<UrlList> finish();

private:
    qsizetype addUrlsInside(QStringView line);
    void addLineWithoutUrl(QStringView line);

    bool m_paths;
    UrlList m_list;
    qsizetype m_onTheirOwn = 0;
    qsizetype m_insideText = 0;
    // Whether a line of words is a mistyped row or prose is known only at the end, so they are kept till
    // then.
    std::vector<qsizetype> m_wordRows;
    std::vector<bool> m_isHarmless; // a heading, or the end of a JSON document
    qsizetype m_wordsNotKept = 0;
};

void LineReader::read(QStringView line)
{
    if (isComment(trimInvisible(line)))
        return;
    line = trimTyped(line);
    if (line.isEmpty())
        return;

    const bool startsWithUrl =
        startsWithHttp(line) || startsWithHost(line) || (m_paths && line.startsWith(u'/'));
    if (const auto row = startsWithUrl && !holdsSecondUrl(line) ? rowOfLine(line) : rowOfJsonObject(line)) {
        m_list.rows.append(*row);
        ++m_onTheirOwn;
    } else if (const qsizetype found = addUrlsInside(line); found > 0) {
        (startsWithHttp(line) ? m_onTheirOwn : m_insideText) += found;
    } else {
        addLineWithoutUrl(line);
    }
}

qsizetype LineReader::addUrlsInside(QStringView line)
{
    QString unescaped;
    if (line.contains(u":\\/\\/") || line.contains(u"\\u0026")) {
        unescaped = line.toString().replace(QLatin1String("\\/"), QLatin1String("/"));
        line = unescaped.replace(QLatin1String("\\u0026"), QLatin1String("&"));
    }
    qsizetype found = 0;
    // "Node.js https://nodejs.org" starts with a label, but these are surely addresses.
    const QStringView word = startsWithHost(line) ? urlAt(line, 0) : QStringView();
    if (word.startsWith(u"www.", Qt::CaseInsensitive) || word.contains(u'/')) {
        m_list.rows.append({word.toString(), word.toString(), {}});
        line = line.sliced(word.size());
        ++found;
    }
    for (qsizetype start = findHttp(line); start >= 0 && !isOverfull(); ++found) {
        QString url = urlAt(line, start).toString();
        start = findHttp(line, start + url.size());
        const bool escaped = url.contains(u"&amp;");
        url.replace(QLatin1String("&amp;"), QLatin1String("&"));
        m_list.rows.append({url, url, escaped ? Text::tr("Changed &amp; to &.") : QString()});
    }
    return found;
}

void LineReader::addLineWithoutUrl(QStringView line)
{
    if (!line.contains(u":/")) {
        if (std::ssize(m_wordRows) > maxListRows) {
            ++m_wordsNotKept;
            return;
        }
        m_wordRows.push_back(m_list.rows.size());
        const bool isHeading =
            m_onTheirOwn + m_insideText == 0 && !line.contains(u'.') && !line.contains(u'/');
        m_isHarmless.push_back(isHeading || line == u"]" || line == u"}");
    }
    const QString typed = line.toString();
    m_list.rows.append({typed, typed, {}});
}

Fallible<UrlList> LineReader::finish()
{
    const bool isProse = m_insideText > m_onTheirOwn;
    const bool hasUrls = m_insideText + m_onTheirOwn > 0;
    std::vector<bool> skip(m_list.rows.size());
    for (std::size_t i = 0; i < m_wordRows.size(); ++i)
        skip[m_wordRows[i]] = isProse || (hasUrls && m_isHarmless[i]);

    qsizetype kept = 0;
    for (qsizetype row = 0; row < m_list.rows.size(); ++row) {
        if (!skip[row])
            std::swap(m_list.rows[kept++], m_list.rows[row]);
    }
    const qsizetype skipped = m_list.rows.size() - kept + m_wordsNotKept;
    m_list.rows.resize(kept);
    if (kept > maxListRows || (m_wordsNotKept > 0 && !isProse))
        return tooManyRows();
    if (skipped > 0) {
        m_list.notices.append(counted(skipped, Text::tr("Skipped %1 line with no URL."),
                                      Text::tr("Skipped %1 lines with no URL.")));
    }
    return std::move(m_list);
}

} // namespace

bool isComment(QStringView line)
{
    return line.startsWith(u'#') || line.startsWith(u"```") || line.startsWith(u"~~~");
}

Fallible<UrlList> readLines(QStringView text, bool paths)
{
    LineReader reader(paths);
    while (!text.isEmpty() && !reader.isOverfull())
        reader.read(takeLine(text));
    return reader.finish();
}

} // namespace batchfetch
