#pragma once

#include <batchfetch/problem.h>

#include <QNetworkCookie>

namespace batchfetch {

struct CookieFile {
    /// Expired cookies are left out.
    QList<QNetworkCookie> cookies;
    /// The numbers of the lines that are no cookies, from 1.
    QList<qsizetype> badLines;
};

/// Reads a cookies.txt as curl does: the Netscape format, or Set-Cookie lines that name their domain. It
/// fails if there are only bad lines. A Problem is the end of a sentence about the file, and quotes nothing
/// from it.
Fallible<CookieFile> parseCookieFile(const QByteArray &bytes);

} // namespace batchfetch
