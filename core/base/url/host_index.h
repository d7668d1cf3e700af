#pragma once

#include "base/url/url_source.h"

#include <vector>

namespace batchfetch {

/// A list's hosts, numbered in order of first appearance.
struct HostIndex {
    static constexpr int none = -1;

    HostIndex() = default;
    /// If `wanted` is not empty, the rows that it leaves out are not looked at, and get `none`.
    explicit HostIndex(const UrlSource &urls, const std::vector<bool> &wanted = {});
    /// The same from the index of all rows, with no URL read again.
    [[nodiscard]] HostIndex among(const std::vector<bool> &wanted) const;

    /// How many of the hosts are not IP addresses.
    [[nodiscard]] int names() const;

    /// For each row; `none` if its URL is invalid.
    std::vector<int> hostOfRow;
    std::vector<int> rowsOfHost;
    std::vector<bool> isName;
};

} // namespace batchfetch
