#pragma once

#include "fetch/report/row.h"

namespace batchfetch {

/// With *** for the password of each URL in it that has a scheme. "owner:me@example.com" is none.
QString maskedText(const QString &text);
/// The same for the user's cells. That at `urlColumn` is a URL even if it has no scheme.
QStringList maskedCells(QStringList cells, qsizetype urlColumn);

/// With *** for passwords in URLs, for the values of cookies, and for headers that look like secrets.
void maskSecrets(RowRecord &record);
/// With *** for each response header that repeats a secret header that was `sent`.
void maskEchoedHeaders(QList<Header> &received, const QList<Header> &sent);

} // namespace batchfetch
