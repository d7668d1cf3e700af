#include "lists/formats/other_urls.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/url_cell.h"
#include "lists/formats/urls_in_text.h"

#include <QLocale>

namespace batchfetch {

void OtherUrls::count(qsizetype column, QStringView cell)
{
    if (cell.isEmpty())
        return;
    if (column >= m_columns.size())
        m_columns.resize(column + 1);
    Counts &counts = m_columns[column];
    ++counts.filledCells;
    if (!cell.contains(u'/'))
        return;
    const bool isLink = startsWithHttp(linkTarget(cell));
    counts.urlCells += isLink || startsWithHttp(trimTyped(cell)) ? 1 : 0;
    counts.urls += std::max<qsizetype>(countHttp(shownText(cell)), isLink ? 1 : 0);
}

QStringList OtherUrls::notices(const QStringList &names) const
{
    QStringList full;
    qsizetype inFull = 0;
    qsizetype elsewhere = 0;
    for (qsizetype column = 0; column < m_columns.size(); ++column) {
        const Counts &counts = m_columns[column];
        const bool isFull = counts.urlCells > 0 && counts.urlCells * 2 >= counts.filledCells;
        (isFull ? inFull : elsewhere) += counts.urls;
        if (isFull)
            full.append(names[column]);
    }
    const auto notFetched = [](qsizetype urls, const QString &where) {
        return Text::tr("Not fetched: %1 in %2.")
            .arg(counted(urls, Text::tr("%1 URL"), Text::tr("%1 URLs")), where);
    };
    QStringList sentences;
    if (inFull > 0)
        sentences.append(notFetched(inFull, namedAsColumns(full)));
    if (elsewhere > 0)
        sentences.append(notFetched(elsewhere, Text::tr("the text of other columns")));
    return sentences;
}

QString namedAsColumns(const QStringList &names)
{
    QStringList quoted;
    for (const QString &name : names)
        quoted.append(Text::tr("“%1”").arg(excerpt(maskPasswords(name), 60)));
    return (names.size() == 1 ? Text::tr("the column %1") : Text::tr("the columns %1"))
        .arg(excerpt(QLocale(QLocale::English).createSeparatedList(quoted), 600));
}

} // namespace batchfetch
