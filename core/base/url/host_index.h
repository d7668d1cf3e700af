#pragma once

#include <QStringList>

#include <functional>
#include <vector>

namespace batchfetch {

/// Gives access to a batch's URLs as they were typed, however they are stored. Several threads may read it.
class UrlSource {
public:
    UrlSource() = default;
    UrlSource(const QStringList &urls)
        : m_size(urls.size()), m_urlAt([urls](qsizetype index) { return urls[index]; })
    {
    }
    UrlSource(qsizetype size, std::function<QString(qsizetype)> urlAt)
        : m_size(size), m_urlAt(std::move(urlAt))
    {
    }

    [[nodiscard]] qsizetype size() const { return m_size; }
    [[nodiscard]] QString at(qsizetype index) const { return m_urlAt(index); }

private:
    qsizetype m_size = 0;
    std::function<QString(qsizetype)> m_urlAt;
};

/// A list's hosts, numbered in order of first appearance.
struct HostIndex {
    static constexpr int none = -1;

    HostIndex() = default;
    /// If `wanted` is not empty, the rows for which it is false are not parsed, and get `none`.
    explicit HostIndex(const UrlSource &urls, const std::vector<bool> &wanted = {});
    /// Builds the index of the wanted rows from this index of all rows, without parsing any URL again.
    [[nodiscard]] HostIndex among(const std::vector<bool> &wanted) const;

    /// How many of the hosts are not IP addresses.
    [[nodiscard]] int names() const;

    /// The host's number for each row, or `none` if its URL is invalid.
    std::vector<int> hostOfRow;
    std::vector<int> rowsOfHost;
    std::vector<bool> isName;
};

} // namespace batchfetch
