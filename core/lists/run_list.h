#pragma once

#include "lists/url_list.h"

#include <memory>

namespace batchfetch {

class UrlSource;
struct HostIndex;

/// The counts that describe a list.
struct ListShape {
    qsizetype rows = 0;
    qsizetype invalid = 0;
    qsizetype hosts = 0;
    qsizetype rowsOfLargestHost = 0;

    static ListShape of(const QStringList &urls);
    /// "1,204 URLs on 3 hosts, 2 invalid"
    [[nodiscard]] QString describe() const;
    /// The same, and that nothing was sent.
    [[nodiscard]] QString describePreview() const;
};

/// A list that has been counted, as a Run needs it. That looks at every URL, so the window does it in the
/// background.
struct RunList : UrlList {
    explicit RunList(UrlList list = {});

    [[nodiscard]] UrlSource urlSource() const;

    std::shared_ptr<const HostIndex> hosts;
    ListShape shape;
    /// In characters, as rows show it.
    qsizetype longestUrl = 0;
};

} // namespace batchfetch
