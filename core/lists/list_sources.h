#pragma once

#include "lists/url_list.h"

#include <functional>

namespace batchfetch {

/// Where a list comes from, as a command line names it.
struct ListSources {
    /// URLs, files, and "-" for standard input.
    QStringList names;
    /// Empty for UTF-8, or what the file itself says.
    QString encoding{};
    ListOptions options{};
    /// Of each workbook, by name or number. Empty for the first with URLs.
    QString sheet{};
    /// The window calls files by their own names, has no flags to speak of, and can give paths a base URL
    /// later.
    bool isForWindow = false;
};

/// All of them as one list, which may be empty. Notices and problems name their source.
Fallible<UrlList> readSources(const ListSources &sources,
                              const std::function<Fallible<QByteArray>()> &readStandardInput = {});

/// How a notice calls a source.
QString shownSourceName(const QString &name);

} // namespace batchfetch
