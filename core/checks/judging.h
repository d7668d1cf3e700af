#pragma once

#include "checks/expectation.h"
#include "checks/suspicion/suspicion.h"

namespace batchfetch {

/// Gives the facts their verdict, message and cause. These come from judge(), unless an expectation or a
/// suspicion overrules it. `page` is null if the page was not read.
RowRecord judged(FetchResult facts, const Expectations &expected = {}, const Page *page = nullptr,
                 const std::optional<Suspicion> &suspicion = {});

} // namespace batchfetch
