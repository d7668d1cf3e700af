#pragma once

#include "report/row.h"

namespace batchfetch {

/// One row of a redirect map, as typed. An empty cell expects nothing.
struct Expectation {
    QStringView url;
    QStringView status;
};

/// The facts with their verdict, message and cause. Those are judge()'s, unless a response meets or misses
/// `expected`.
RowRecord judged(FetchResult facts, Expectation expected = {});

} // namespace batchfetch
