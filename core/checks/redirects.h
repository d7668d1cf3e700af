#pragma once

#include "checks/record.h"

namespace batchfetch {

/// Whether the row passed, and all of its redirects were 301 or 308.
bool isPermanentRedirect(const RowRecord &record);
/// Whether a permanent redirect may be written into the user's list without a review. The new URL must stay
/// on the same site or keep a word or an id of the old one, add no session id, and not turn a document into a
/// page.
bool isSafeToReplace(const RowRecord &record);
/// The fragment that a browser ends at, with its "#". A redirect's fragment replaces the row's own.
QString finalFragment(const FetchResult &result);

} // namespace batchfetch
