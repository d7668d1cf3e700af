#pragma once

#include "lists/formats/document_links.h"

namespace batchfetch {

/// A page, a piece of one, or a browser's bookmarks. Nothing for any other text.
std::optional<Fallible<UrlList>> readHtmlForm(QStringView text, const ListOptions &options);

/// Adds what `html` links to or loads, and the URLs in its text. Its first line is `firstLine`.
std::optional<Problem> addLinksOfHtml(QStringView html, int firstLine, const DocumentLinks::Base &base,
                                      DocumentLinks &links);

} // namespace batchfetch
