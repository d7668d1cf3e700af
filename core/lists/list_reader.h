#pragma once

#include "base/url/web_url.h"
#include "lists/url_list.h"

#include <functional>

class QFile;

namespace batchfetch {

struct ListText {
    QString text;
    /// Is true if some bytes could not be decoded and became U+FFFD. Such a list must not be fetched.
    bool damaged = false;
    /// For a workbook, these are the name of the sheet that was read and the names of all sheets.
    QString sheet{};
    QStringList sheets{};
    QStringList notices{};
    /// The encoding in which a text file was read.
    QString encoding{};

    /// Lines are numbered from 1.
    [[nodiscard]] int firstDamagedLine() const;
};

std::optional<Problem> openList(QFile &file);
/// Passes a file or pipe to `take` in pieces, until it ends or `take` returns false.
std::optional<Problem> readPieces(QFile &file, const std::function<bool(QByteArrayView)> &take);
/// Reads a file or pipe to its end, after the `start` that has been read already. It fails as soon as it
/// exceeds maxListBytes.
Fallible<QByteArray> readListBytes(QFile &file, QByteArray start);
Fallible<QByteArray> readListBytes(const QString &path);

inline bool isGzip(const QByteArray &bytes)
{
    return bytes.startsWith("\x1f\x8b");
}
Problem damagedGzip();
/// Decompresses every member of a gzip file. Fails if the result would be larger than `limit` bytes.
Fallible<QByteArray> gunzip(const QByteArray &packed, qsizetype limit);

/// Turns a file into text, after decompressing gzip. The encoding is `encoding` if that is given, then that
/// of the byte order mark, then the one that XML or HTML declares, and otherwise UTF-8. A workbook gives the
/// sheet with the name or number `sheet`, or its first sheet with URLs. Other binary files are refused.
Fallible<ListText> decodeList(QByteArray bytes, const QString &encoding = {}, const QString &sheet = {});

/// Whether the start of a file shows that it is not text.
bool isBinary(const QByteArray &start, const QString &encoding = {});

/// Receives the column names of a table, and returns the options with which to read its rows.
using ColumnChooser = std::function<ListOptions(const QStringList &columnNames)>;

/// Reads a list in any format, in linear time and memory. An empty list is not an error. `chooseColumns` is
/// called at most once, and only if the text has columns.
Fallible<UrlList> readList(QStringView text, const ListOptions &options = {},
                           const ColumnChooser &chooseColumns = {});
/// Gives a list that a format's reader has made its source, and resolves its paths.
Fallible<UrlList> withSourceAndBase(Fallible<UrlList> list, const ListOptions &options);
/// Applies the base URL and the expectation columns in `options`, if any, to a list that was read earlier.
std::optional<Problem> applyListOptions(UrlList &list, const ListOptions &options);

/// Returns the text to put before a path on `site`. It has no scheme if the user typed none, so that the
/// resulting URL can also fall back to http.
QString siteRoot(const WebUrl &site);
/// Adds the credentials of `site` to `url` if both have the same origin.
QString withCredentials(const WebUrl &site, QString url);

} // namespace batchfetch
