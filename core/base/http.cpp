#include "base/http.h"

#include <QRegularExpression>

namespace batchfetch {

QByteArray mediaTypeOf(const FetchResult &response)
{
    // Qt joins the values of a repeated header with commas.
    return response.header("content-type").replace(',', ';').split(';').first().trimmed().toLower();
}

bool lacksMediaType(const FetchResult &response)
{
    static const QByteArrayList unknown{"", "unknown/unknown", "application/unknown", "*/*"};
    return unknown.contains(mediaTypeOf(response));
}

QHash<QString, QString> readHeaderParameters(const QString &header, qsizetype &position)
{
    static const QRegularExpression parameter(
        QStringLiteral(R"re(\G\s*+;\s*+([^=;,\s]*+)\s*+(?:=\s*+(?|"((?:[^"\\]++|\\.)*+)"?|([^;,]*+)))?)re"));
    static const QRegularExpression escape(QStringLiteral(R"(\\(["\\]))"));
    QHash<QString, QString> parameters;
    for (const QRegularExpressionMatch &match : parameter.globalMatch(header, position)) {
        if (const QString name = match.captured(1).toLower(); !parameters.contains(name))
            parameters.insert(name, match.captured(2).trimmed().replace(escape, QStringLiteral(R"(\1)")));
        position = match.capturedEnd();
    }
    return parameters;
}

Codings Codings::of(const FetchResult &response)
{
    constexpr qsizetype maxLayers = 3;
    // Misconfigured servers send the last few for a body that is not compressed at all.
    static const QByteArrayList plain{"", "identity", "chunked", "none", "utf-8", "utf8", "binary"};
    // A transfer coding is applied last, and Qt decodes only "chunked".
    const QByteArrayList names =
        QByteArray(response.header("content-encoding") + ',' + response.header("transfer-encoding"))
            .toLower()
            .split(',');
    Codings codings;
    for (auto applied = names.rbegin(); applied != names.rend() && codings.undecoded.isEmpty(); ++applied) {
        const QByteArray name = applied->trimmed();
        const bool isGzip = name == "gzip" || name == "x-gzip";
        if ((isGzip || name == "deflate") && codings.decoded.size() < maxLayers)
            codings.decoded.append(isGzip ? Kind::Gzip : Kind::Deflate);
        else if (!plain.contains(name))
            codings.undecoded = name;
    }
    return codings;
}

} // namespace batchfetch
