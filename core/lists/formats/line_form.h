#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// One URL a line, or any text with URLs in it. With a base URL, a line that starts with / is a URL too.
Fallible<UrlList> readLines(QStringView text, const ListOptions &options);

/// Tells the lines that are comments or code fences, and counts those that hold a URL.
class Comments {
public:
    /// `line` has been trimmed. A heading with a Markdown link is no comment.
    bool take(QStringView line);
    /// Adds one if any of them held a URL.
    void addNotice(QStringList &notices) const;

private:
    qsizetype m_withUrls = 0;
};

} // namespace batchfetch
