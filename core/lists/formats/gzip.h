#pragma once

#include "base/text.h"

#include <batchfetch/problem.h>

namespace batchfetch {

bool isGzip(const QByteArray &bytes);

/// Every member of the file. One that comes to more than `limit` bytes is refused before any is kept.
Fallible<QByteArray> gunzip(const QByteArray &packed, qsizetype limit);

/// A file's name in lower case, without its folder and without .gz.
QString unpackedName(const QString &path);

} // namespace batchfetch
