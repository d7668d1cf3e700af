#pragma once

#include <batchfetch/fetch_options.h>
#include <batchfetch/fetch_result.h>

namespace batchfetch {

/// Any header that the user adds may be a secret, except for a few such as Accept-Language.
bool isSecretRequestHeader(const Header &header);
/// Whether the options have a login or a secret header.
bool hasSecrets(const FetchOptions &options);

/// Replaces the password of each URL in the text with ***. A URL needs a scheme here, so that a note such as
/// "owner:me@example.com" stays as it is.
QString maskedText(const QString &text);
/// Masks the passwords in the user's cells. The cell at `urlColumn` counts as a URL even without a scheme.
QStringList maskedCells(QStringList cells, qsizetype urlColumn);
/// Masks passwords in URLs, the values of cookies, and headers that look like secrets.
void maskSecrets(FetchResult &result);
/// Returns the login and the values of cookies and secret headers, in the forms in which a page may repeat
/// them.
QStringList secretValuesOf(const FetchOptions &options);
/// Replaces each of those values in the text with ***.
QString withoutSecretValues(QString text, const QStringList &secrets);
/// Masks each response header that repeats the value of a secret request header or of a given cookie.
void maskEchoedHeaders(QList<Header> &received, const FetchOptions &sent);

} // namespace batchfetch
