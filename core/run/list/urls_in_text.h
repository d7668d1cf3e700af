#pragma once

#include <QStringView>

namespace batchfetch {

/// Where the next http:// or https:// starts, or -1.
qsizetype findHttp(QStringView text, qsizetype from = 0);

/// The URL at `start` in prose, Markdown, HTML or JSON, without the punctuation around it.
QStringView urlAt(QStringView text, qsizetype start);

/// Whether a line that starts with a URL goes on to another.
bool holdsSecondUrl(QStringView line);

} // namespace batchfetch
