#pragma once

#include "lists/url_list.h"

#include <functional>

namespace batchfetch {

/// Reads the file with this path below the folder. Returns nothing if it is neither text nor a document.
using FolderFileReader = std::function<std::optional<Fallible<UrlList>>(const QString &path)>;

/// Joins the lists in all files below a folder, apart from hidden ones. A file that cannot be read is named
/// in a notice.
Fallible<UrlList> readFolder(const QString &folder, const FolderFileReader &read);

} // namespace batchfetch
