#pragma once

#include "base/text.h"

#include <batchfetch/fetch_result.h>

#include <QHash>

#include <algorithm>

namespace batchfetch {

constexpr bool isRedirectStatus(int status)
{
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

constexpr bool isSuccessStatus(int status)
{
    return status >= 200 && status < 300;
}

/// The row's URL as it was sent, before any redirect.
inline const QString &firstUrlOf(const FetchResult &result)
{
    return result.redirects.isEmpty() ? result.finalUrl : result.redirects.first().url;
}

/// Whether the text is an HTTP token, as the name of a header must be.
inline bool isToken(QByteArrayView text)
{
    return !text.isEmpty() && std::ranges::all_of(text, [](char c) {
        const QChar letter = QLatin1Char(c);
        return isAsciiLetter(letter) || isAsciiDigit(letter) ||
               QStringView(u"!#$%&'*+-.^_`|~").contains(letter);
    });
}

/// Returns the Content-Type in lower case and without its parameters, such as "text/html".
QByteArray mediaTypeOf(const FetchResult &response);
/// Whether the response names no type, or one that means nothing. A browser then decides by the first bytes.
bool lacksMediaType(const FetchResult &response);

/// Reads parameters such as `; name="value"` from `position` in a header, and moves `position` past them. The
/// names are in lower case, and the first of two with the same name counts.
QHash<QString, QString> readHeaderParameters(const QString &header, qsizetype &position);

/// How a response's body is compressed.
struct Codings {
    enum class Kind { Gzip, Deflate };

    static Codings of(const FetchResult &response);

    /// The codings that are decoded, outermost first.
    QList<Kind> decoded;
    /// The coding that is left after those, such as "br". If there is one, the body cannot be read as text.
    QByteArray undecoded;
};

} // namespace batchfetch
