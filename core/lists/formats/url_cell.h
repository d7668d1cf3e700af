#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// Whether a cell's text and its hyperlink are one URL. The text may lack the scheme.
bool isSameRequest(QStringView one, QStringView other);

/// How a sheet's text has a cell that is a hyperlink: its text, an arrow, and its target.
QString linkedCell(QStringView shown, QStringView target);
/// A cell without the target of its hyperlink.
QStringView shownText(QStringView cell);
/// Empty unless the cell is a hyperlink.
QStringView linkTarget(QStringView cell);

/// Adds a row for each URL in a cell of the URL column, and at least one. With `paths`, text that starts with
/// / is a URL. It stops once there are more than a list may have.
void addRowsOfCell(const QString &cell, bool paths, ListRows &rows);

/// Whether a cell can only be meant as a URL, good or bad, such as htps://example.com or mailto:me.
bool isMeantAsUrl(QStringView cell);

} // namespace batchfetch
