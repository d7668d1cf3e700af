#pragma once

#include <QStringList>

#include <vector>

namespace batchfetch {

/// A list's hosts, numbered in order of first appearance.
struct HostIndex {
    static constexpr int none = -1;

    /// If `wanted` is not empty, the rows that it leaves out are not looked at, and get `none`.
    explicit HostIndex(const QStringList &urls, const std::vector<bool> &wanted = {});

    /// For each row; `none` if its URL is invalid.
    std::vector<int> hostOfRow;
    std::vector<int> rowsOfHost;
    /// How many of the hosts are not IP addresses.
    int names = 0;
};

} // namespace batchfetch
