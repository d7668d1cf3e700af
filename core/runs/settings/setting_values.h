#pragma once

#include <batchfetch/fetch_options.h>
#include <batchfetch/problem.h>

namespace batchfetch {

// These functions parse the values of options. A Problem is the rest of a sentence that begins with the
// option's name, such as "must be a whole number from 1 to 256, not “0”". It never quotes a secret.

Fallible<qint64> parseWholeNumber(const QString &text, qint64 min, qint64 max);
Fallible<std::chrono::milliseconds> parseSeconds(const QString &text, bool zeroAllowed);
/// Accepts "Name: value", or "@FILE" for a file with one header per line.
Fallible<QList<Header>> parseHeaders(const QString &text);

Fallible<QByteArray> parseUserAgent(const QString &text);
Fallible<QString> parseCredentials(const QString &text);
Fallible<QList<QSslCertificate>> loadCertificates(const QString &path);

} // namespace batchfetch
