#pragma once

#include "lists/list_reader.h"

namespace batchfetch {

class Package;

/// It starts as a zip file does, or as the older files of Office.
bool mayBeWorkbook(const QByteArray &bytes);

/// One sheet of an .xlsx file as a table with tabs: `wanted`, by name or number, or else the first visible
/// one with URLs. Any other kind of file is refused with what to do.
Fallible<ListText> readWorkbook(const QByteArray &bytes, const QString &wanted);
/// `sheet` is a name as readWorkbook() has given it.
Fallible<QString> partOfSheet(const Package &package, const QString &sheet);

} // namespace batchfetch
