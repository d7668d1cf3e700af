#pragma once

#include <QStringList>

#include <vector>

namespace batchfetch {

/// A list's hosts, numbered in order of first appearance.
struct HostIndex {
    static constexpr int none = -1;

    explicit HostIndex(const QStringList &urls);

    /// For each row; `none` if its URL is invalid.
    std::vector<int> hostOfRow;
    std::vector<int> rowsOfHost;
};

} // namespace batchfetch
