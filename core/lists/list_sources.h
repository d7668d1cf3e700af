#pragma once

#include "lists/url_list.h"

#include <batchfetch/run_input.h>

namespace batchfetch {

ListOptions listOptionsOf(const ListSources &sources);

/// Reads ListSources::names as one list, which may be empty. Notices and problems name their source.
///
/// For the window, files are called by their names without folders, messages mention no flags, and paths may
/// be given a base URL later.
Fallible<UrlList> readSources(const ListSources &sources, bool isForWindow = false);

/// The name of a source in a message.
QString shownSourceName(const QString &name);

} // namespace batchfetch
