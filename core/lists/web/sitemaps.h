#pragma once

#include "lists/url_list.h"

#include <batchfetch/fetch_options.h>
#include <batchfetch/fetch_pool.h>

#include <stop_token>

namespace batchfetch {

inline constexpr qsizetype maxSitemaps = 5000;
inline constexpr qsizetype maxSitemapBytes = qsizetype{50} * 1024 * 1024;

struct SitemapProgress {
    /// "Reading sitemaps: 3 of 12, with 4,500 URLs"
    [[nodiscard]] QString describe() const;

    qsizetype done = 0;
    qsizetype known = 0;
    qsizetype rows = 0;
};

struct SitemapRequest {
    /// Each that of a sitemap, of a robots.txt or of a site's root.
    QStringList addresses;
    FetchOptions options;
    QString baseUrl{};
    std::stop_token stop{};
    /// Called in the reading thread.
    std::function<void(const SitemapProgress &)> report{};
};

/// Fetches the sitemaps and those that they name, and gives their entries in order. It is refused if the
/// first address gives none; any other that cannot be read is a row. It blocks, but is safe in any thread.
Fallible<UrlList> readSitemaps(const SitemapRequest &request, const FetchPool &pool);

} // namespace batchfetch
