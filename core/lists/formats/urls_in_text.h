#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// Where the next http:// or https:// starts, or -1.
qsizetype findHttp(QStringView text, qsizetype from = 0);
/// How often one does, also within another URL.
qsizetype countHttp(QStringView text);

/// The URL at `start` in prose, Markdown, HTML or JSON, without the punctuation around it.
QStringView urlAt(QStringView text, qsizetype start);

/// Adds a row for each URL in a line of text, with its escapes undone, and returns how many. It stops once
/// there are more than a list may have.
qsizetype addUrlsInText(QStringView line, ListRows &rows);

/// Whether a line that starts with a URL goes on to another.
bool holdsSecondUrl(QStringView line);

/// Whether the [ at `bracket` opens the label of a link that is written URL[label], as in AsciiDoc. `text`
/// starts with that URL.
bool opensLabel(QStringView text, qsizetype bracket);

/// Whether text starts with a host that cannot be a word such as Node.js: it has www. or a path.
bool startsWithSureHost(QStringView text);

} // namespace batchfetch
