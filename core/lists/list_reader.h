#pragma once

#include "lists/url_list.h"

#include <QIODevice>

namespace batchfetch {

struct ListText {
    QString text;
    /// Some bytes did not decode, and stand in the text as U+FFFD. Such a list must not be fetched.
    bool damaged = false;
    /// For a workbook: which sheet the text is, for ListOptions::sheet, and the names of them all.
    QString sheet{};
    QStringList sheets{};
    QStringList notices{};
    /// The encoding that a file of text was read in.
    QString encoding{};

    /// From 1.
    [[nodiscard]] int firstDamagedLine() const;
};

/// Everything in an open file or pipe, or a refusal as soon as it is past the size limit.
Fallible<QByteArray> readListBytes(QIODevice &file);
Fallible<QByteArray> readListBytes(const QString &path);

/// Unpacks gzip. Text is decoded by `encoding` if it is given, else by the byte order mark, else as XML or
/// HTML declares, else as UTF-8. A workbook gives `sheet`, by name or number, else its first with URLs.
/// Refuses other binary files.
Fallible<ListText> decodeList(QByteArray bytes, const QString &encoding = {}, const QString &sheet = {});

/// Reads a list in any form. An empty one is no problem here. Time and memory are linear in `text`.
Fallible<UrlList> readList(QStringView text, const ListOptions &options = {});
/// Gives a list that has been read the base URL and the expected columns that `options` names, if any.
std::optional<Problem> reinterpret(UrlList &list, const ListOptions &options);

} // namespace batchfetch
