#pragma once

#include "lists/parsed_list.h"

namespace batchfetch::ui {

/// That of the plain CSV files which Excel writes in western Europe and the Americas.
inline constexpr QStringView excelEncoding = u"windows-1252";

/// What opening files puts into the box. These functions block, and are safe in any thread.
struct OpenedList {
    static Fallible<OpenedList> ofFile(const QString &path);
    /// One table of them all.
    static Fallible<OpenedList> ofFiles(const QStringList &paths);
    /// `bytes` once more, in another encoding or as another sheet. What is left empty is as by default.
    static Fallible<OpenedList> ofBytes(const QByteArray &bytes, ListOptions choices,
                                        const ListOrigin &origin);

    EditableList list;
    ListOrigin origin{};
    /// Set if the file did not decode: where it did not, and how that line reads as Windows-1252. `list` then
    /// has no text, so that nothing garbled can be fetched or exported.
    QString damage{};
    QStringList notices{};
    QStringList sheets{};
    /// Of a file that may be wanted in another encoding or as another sheet.
    QByteArray bytes{};
};

} // namespace batchfetch::ui
