#pragma once

#include <batchfetch/fetch_result.h>

namespace batchfetch::test {

/// Returns a response with `status`, at /new after `hops`, or at /old if there are none.
inline FetchResult answered(int status, const QList<int> &hops = {})
{
    FetchResult result;
    result.url = "https://x.test/old";
    result.finalUrl = hops.isEmpty() ? result.url : "https://x.test/new";
    result.outcome = Outcome::Response;
    result.status = status;
    result.firstStatus = hops.value(0, status);
    for (const int hop : hops)
        result.redirects.append({result.url, hop});
    result.headers = {{"content-type", "text/x; a=\"b\"\x1b"}};
    result.attempts = 1;
    result.duration = std::chrono::milliseconds(12);
    return result;
}

} // namespace batchfetch::test
