#pragma once

#include <QString>

namespace batchfetch {

/// Returns the text to paste when the clipboard has both of these. That is `plain`, unless it would lose
/// hyperlinks of the HTML. It is then all URLs of the HTML, one on each line.
QString textToPaste(const QString &plain, const QString &html);

} // namespace batchfetch
