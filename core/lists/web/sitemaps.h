#pragma once

#include "lists/url_list.h"

#include <batchfetch/fetch_options.h>
#include <batchfetch/fetch_pool.h>

#include <stop_token>

namespace batchfetch {

inline constexpr qsizetype maxSitemaps = 5000;
inline constexpr qsizetype maxSitemapBytes = qsizetype{50} * 1024 * 1024;

struct SitemapProgress {
    /// Returns a text such as "Reading sitemaps: 3 of 12, with 4,500 URLs".
    [[nodiscard]] QString describe() const;

    qsizetype done = 0;
    qsizetype known = 0;
    qsizetype rows = 0;
};

struct SitemapRequest {
    /// Each is the URL of a sitemap, a robots.txt or a site's root.
    QStringList addresses;
    FetchOptions options;
    QString baseUrl{};
    std::stop_token stop{};
    /// It is called in the thread that runs readSitemaps().
    std::function<void(const SitemapProgress &)> report{};
};

/// Fetches the sitemaps and those that they refer to, and returns their entries in order. It fails if the
/// first address yields no sitemap. Any other unreadable sitemap becomes a row. It blocks, and may be called
/// in any thread.
Fallible<UrlList> readSitemaps(const SitemapRequest &request, const FetchPool &pool);

} // namespace batchfetch
