#pragma once

#include "lists/list_reader.h"

namespace batchfetch::test {

/// Each "@" in the text is replaced by an origin.
inline Fallible<UrlList> readSample(QString text, const ListOptions &options = {})
{
    return readList(text.replace("@", "https://x.test"), options);
}

/// Returns "LINE URL CELLS" for each row, or the error message.
inline QStringList rowsOf(const Fallible<UrlList> &list)
{
    if (!list)
        return {list.problem().message};
    QStringList rows;
    for (qsizetype i = 0; i < list->rows.size(); ++i) {
        const ListRow &row = list->rows[i];
        const QStringList parts = QStringList{QString::number(row.line), row.url} + list->cells.row(i);
        rows.append(parts.join(' ').simplified().replace("https://x.test", "@"));
    }
    return rows;
}

inline QString noticesIn(const Fallible<UrlList> &list)
{
    return list ? list->notices.join(' ') : QString();
}

} // namespace batchfetch::test
