#pragma once

#include <run/url_list.h>

#include <QIODevice>

namespace batchfetch {

struct ListText {
    QString text;
    /// Some bytes did not decode, and stand in the text as U+FFFD.
    bool damaged = false;
};

/// Everything in an open file or pipe, or a refusal as soon as it is past the size limit.
Fallible<QByteArray> readListBytes(QIODevice &file);
Fallible<QByteArray> readListBytes(const QString &path);

/// By `encoding` if it is given, else by the byte order mark, else as UTF-8. Refuses binary files.
Fallible<ListText> decodeList(const QByteArray &bytes, const QString &encoding = {});

/// Reads a sitemap, a table or lines. An empty list is no problem here. Time and memory are linear in `text`.
Fallible<UrlList> readList(QStringView text, const ListOptions &options = {});
/// Gives a list that has been read the base URL and the expected columns that `options` names, if any.
std::optional<Problem> reinterpret(UrlList &list, const ListOptions &options);

} // namespace batchfetch
