#pragma once

#include "lists/url_list.h"

#include <functional>

namespace batchfetch {

/// Returns the paths of the regular files below a folder, relative to it and sorted. It leaves out hidden
/// folders, and enters each other folder only once, however many links lead to it.
QStringList filesBelow(const QString &folder);

/// Reads the file with this path below the folder. Returns nothing if it is neither text nor a document.
using FolderFileReader = std::function<std::optional<Fallible<UrlList>>(const QString &path)>;

/// Joins the lists in a folder's files. A file that cannot be read is named in a notice.
Fallible<UrlList> readFolder(const QString &folder, const FolderFileReader &read);

} // namespace batchfetch
