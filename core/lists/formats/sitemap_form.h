#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// The entries of a sitemap or of an index.
struct Sitemap {
    /// XML whose root is urlset or sitemapindex. Nothing for any other text.
    static std::optional<Fallible<Sitemap>> read(QStringView text);

    ListRows rows;
    bool isIndex = false;
    /// The URLs of images, videos and translations.
    qsizetype otherUrls = 0;
    /// On whatever else was skipped.
    QStringList notices{};
};

/// None for 0.
QStringList noticeOfOtherUrlsInSitemaps(qsizetype count);

/// A sitemap as a list, whose index is not followed. Nothing for any other text.
std::optional<Fallible<UrlList>> readSitemapForm(QStringView text, const ListOptions &options);

} // namespace batchfetch
