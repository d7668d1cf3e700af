#pragma once

#include "lists/parsed_list.h"

namespace batchfetch::ui {

/// The encoding of the plain CSV files that Excel writes in western Europe and the Americas.
inline constexpr QStringView excelEncoding = u"windows-1252";

/// A list that was read from files. These functions block, and may be called from any thread.
struct OpenedList {
    static Fallible<OpenedList> ofFile(const QString &path);
    /// Merges the files into one table. ofFile() does so too for a folder, a document or a log.
    static Fallible<OpenedList> ofFiles(const QStringList &paths, const QString &baseUrl = {});
    /// Decodes a file with the given encoding and sheet. If either is empty, its default is used.
    static Fallible<OpenedList> ofBytes(const QByteArray &bytes, ListOptions choices,
                                        const ListOrigin &origin);

    /// Reads the files of a list that was opened earlier, and keeps the choices that were made for it.
    static Fallible<OpenedList> again(const ListOrigin &origin, const ListOptions &choices);
    /// Returns a text that changes whenever one of the files does.
    static QString stampOf(const QStringList &paths);

    EditableList list;
    ListOrigin origin{};
    /// Describes the first invalid line, if the file is not valid in its encoding. `list` then has no text,
    /// so that nothing garbled can be fetched or exported.
    QString encodingError{};
    QStringList notices{};
    QStringList sheets{};
    /// The file's content, if the user may still choose another encoding or sheet.
    QByteArray bytes{};
    /// The stampOf() the files from before they were read, if that is known.
    QString stamp{};
    /// The table lacks relative links, which reading the files again with a base URL would add.
    bool needsBaseUrl = false;
};

} // namespace batchfetch::ui
