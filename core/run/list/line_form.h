#pragma once

#include <run/url_list.h>

namespace batchfetch {

/// One URL a line, or any text with URLs in it. With `paths`, a line that starts with / is a URL too.
Fallible<UrlList> readLines(QStringView text, bool paths);

/// Or a code fence. `line` has been trimmed.
bool isComment(QStringView line);

} // namespace batchfetch
