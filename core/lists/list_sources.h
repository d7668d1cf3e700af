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

/// Whether decodeList() gives the file's list as a text that can be shown, edited and written back. It does
/// not for a folder, an access log, a PDF or an office document, which only readSources() reads.
bool isEditableFile(const QString &path);
/// The name of a source in a message.
QString shownSourceName(const QString &name);

} // namespace batchfetch
