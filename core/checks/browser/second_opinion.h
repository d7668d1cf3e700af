#pragma once

#include "checks/checks.h"
#include "checks/record.h"
#include "fetch/visitor.h"

namespace batchfetch {

/// Whether a browser could settle rows that have this cause, or are in this group of the summary.
bool browserMayDiffer(CauseId cause);
/// Whether the row, as a plain request and the user's decisions have left it, is to be loaded in the browser.
bool needsVisit(const RowRecord &record, const Checks &checks, const Expectations &expected);

/// Spells the visit's URLs as the plain request does. Where the browser has gone to https by itself, it puts
/// in the status with which the server redirects.
void takeOverRedirects(VisitResult &visit, const FetchResult &plain);
/// Returns the plain request's facts, with what the checks have made of the visit, which is `rendered`.
RowRecord withSecondOpinion(RowRecord plain, const VisitResult &visit, const RowRecord &rendered,
                            const Checks &checks);
/// Returns the record of a row whose batch was stopped before its visit had ended.
RowRecord withoutSecondOpinion(RowRecord plain);

} // namespace batchfetch
