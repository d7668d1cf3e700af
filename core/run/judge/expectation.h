#pragma once

#include <batchfetch/verdict.h>

namespace batchfetch {

/// One row of a redirect map, as typed. An empty cell expects nothing.
struct Expectation {
    QStringView url;
    QStringView status;
};

/// judge(result), unless a response meets or misses `expected`.
Judgement judge(const FetchResult &result, Expectation expected);

} // namespace batchfetch
