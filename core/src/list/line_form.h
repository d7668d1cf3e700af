#pragma once

#include "list/url_list.h"

namespace batchfetch {

/// One URL a line, or any text with URLs in it. With `paths`, a line that starts with / is a URL too.
Fallible<UrlList> readLines(QStringView text, bool paths);

/// A row of one of our own exports. Its `url` is the whole line as typed, and `message` tells whether only
/// the start of that was fetched.
ListRow rowOfExport(const QString &url, QStringView message);

} // namespace batchfetch
