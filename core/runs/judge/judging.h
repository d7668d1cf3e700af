#pragma once

#include "checks/suspicion/suspicion.h"
#include "runs/judge/expectation.h"

namespace batchfetch {

/// The facts with their verdict, message and cause. Those are judge()'s, unless `expected` cannot be read, a
/// response meets or misses it, or there is a `suspicion`. `page` is null if the response was not read.
RowRecord judged(FetchResult facts, const Expectations &expected = {}, const Page *page = nullptr,
                 const std::optional<Suspicion> &suspicion = {});

} // namespace batchfetch
