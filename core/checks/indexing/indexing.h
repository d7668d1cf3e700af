#pragma once

#include "checks/page/html_page.h"

#include <batchfetch/fetch_result.h>

namespace batchfetch {

/// What a response's headers and HTML tell search engines.
struct Indexing {
    /// `markup` is empty unless the body is HTML.
    static Indexing of(const FetchResult &response, const WebUrl &url, const Markup &markup);

    /// The first canonical URL, made absolute.
    QString canonical;
    /// The directives for crawlers, in lower case and joined with commas.
    QString directives;
    /// The end of a sentence that says why the page may not be indexed. It is empty if it may be.
    QString obstacle;
};

/// Whether a part of a query, such as "utm_source=mail", only tracks where a visitor came from.
bool isTrackingParameter(const QString &parameter);

} // namespace batchfetch
