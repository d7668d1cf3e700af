#pragma once

#include <batchfetch/fetch_options.h>
#include <batchfetch/problem.h>

namespace batchfetch {

// Readers of what a person types for an option. A Problem here is the end of a sentence that begins with the
// option's name, such as "must be a whole number from 1 to 256, not “0”". It never quotes a secret.

Fallible<qint64> parseWholeNumber(const QString &text, qint64 least, qint64 most);
Fallible<std::chrono::milliseconds> parseSeconds(const QString &text, bool zeroAllowed);
/// "Name: value", or "@FILE" with one a line.
Fallible<QList<Header>> parseHeaders(const QString &text);

Fallible<QByteArray> parseUserAgent(const QString &text);
Fallible<QString> parseCredentials(const QString &text);
Fallible<QList<QSslCertificate>> loadCertificates(const QString &path);

} // namespace batchfetch
