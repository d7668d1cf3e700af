#pragma once

#include "base/url/web_url.h"
#include "checks/page/html_page.h"
#include "checks/record.h"

/// What a response tells search engines and browsers, in its headers and its markup together.
namespace batchfetch {

/// `markup` is empty for what is not HTML. `hasSeenHead` is false where more of it may have said otherwise.
PageFacts factsOf(const FetchResult &response, const WebUrl &url, const Markup &markup, bool hasSeenHead);

/// Whether PageFacts::robots keeps a page out of search engines.
bool forbidsIndexing(const QString &robots);

/// The other URL that a refresh leads to soon enough to be a redirect, or nothing.
QString refreshTarget(const FetchResult &response, const WebUrl &url, const Markup &markup);

} // namespace batchfetch
