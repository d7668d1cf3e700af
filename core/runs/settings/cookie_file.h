#pragma once

#include <batchfetch/problem.h>

#include <QNetworkCookie>

namespace batchfetch {

/// Reads a cookies.txt as curl does: the Netscape format, or Set-Cookie lines that name their domain. Expired
/// cookies and other lines are left out, but it fails if there are only other lines. A Problem is the end of
/// a sentence about the file, and quotes nothing from it.
Fallible<QList<QNetworkCookie>> parseCookieFile(const QByteArray &bytes);

} // namespace batchfetch
