#pragma once

#include "fetch/report/row.h"

namespace batchfetch {

/// It passes, and was redirected by nothing but 301 and 308.
bool isPermanentRedirect(const RowRecord &record);
/// Such a move that is safe to write into a list unseen: it stays on its site or keeps a word or an id of the
/// old address, adds no session id, and does not turn a document into a web page.
bool isSafeToReplace(const RowRecord &record);

/// The fragment that a browser ends at, with its "#": that of a redirect, or else the row's own. May be
/// empty.
QString finalFragment(const FetchResult &result);
/// The new address of a row whose move is sure. Any other stays as it was typed.
QString updatedUrl(const Row &row);

} // namespace batchfetch
