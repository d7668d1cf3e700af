#pragma once

#include <run/url_list.h>

#include <functional>

namespace batchfetch {

/// Where a list comes from, as a command line names it.
struct ListSources {
    /// URLs, files, and "-" for standard input. Never empty.
    QStringList names;
    /// Empty for UTF-8, or what a byte order mark says.
    QString encoding;
    ListOptions options;
};

/// All of them as one list with at least one row. Notices and problems name their source.
Fallible<UrlList> readSources(const ListSources &sources,
                              const std::function<Fallible<QByteArray>()> &readStandardInput);

} // namespace batchfetch
