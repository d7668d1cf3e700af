#pragma once

#include "lists/url_list.h"

#include <memory>

namespace batchfetch {

class UrlSource;
struct HostIndex;

/// The counts that describe a list.
struct ListCounts {
    qsizetype rows = 0;
    /// The rows that cannot be fetched, including those in `notLinks`.
    qsizetype invalid = 0;
    qsizetype hosts = 0;
    qsizetype rowsOfLargestHost = 0;
    /// The rows for which ListRow::isNoWebLink().
    qsizetype notLinks = 0;

    static ListCounts of(const QStringList &urls);
    /// Returns a text such as "1,204 URLs on 3 hosts, 2 invalid".
    [[nodiscard]] QString describe() const;
    /// Returns describe(), and adds that nothing was sent.
    [[nodiscard]] QString describePreview() const;
};

/// A list with the host index and the counts that a Run needs. Constructing it parses every URL, so the
/// window does that in the background.
struct RunList : UrlList {
    explicit RunList(UrlList list = {});

    /// This, `hosts` and `counts` leave out the rows that were found on pages.
    [[nodiscard]] UrlSource urlSource() const;

    std::shared_ptr<const HostIndex> hosts;
    ListCounts counts;
    /// The length of the longest URL as it is displayed.
    qsizetype longestUrl = 0;
};

} // namespace batchfetch
