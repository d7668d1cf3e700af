#include "base/url/path.h"

#include "base/text.h"

#include <QList>

#include <cctype>

namespace batchfetch {
namespace {

/// 1 for "." and 2 for "..", in any spelling. Otherwise 0.
qsizetype dotsIn(QStringView segment)
{
    if (segment.size() > 6)
        return 0;
    const QString plain =
        segment.toString().replace(QLatin1String("%2e"), QLatin1String("."), Qt::CaseInsensitive);
    return plain == u"." || plain == u".." ? plain.size() : 0;
}

QString removeDotSegments(const QString &path)
{
    if (!path.contains(u"/.") && !path.contains(u"/%2"))
        return path;
    QList<QStringView> kept;
    qsizetype dots = 0;
    for (const QStringView segment : QStringView(path).sliced(1).tokenize(u'/')) {
        dots = dotsIn(segment);
        if (dots == 0)
            kept.append(segment);
        else if (dots == 2 && !kept.isEmpty())
            kept.removeLast();
    }
    QString resolved;
    for (const QStringView segment : std::as_const(kept))
        resolved.append(u'/').append(segment);
    return dots > 0 ? resolved + u'/' : resolved;
}

} // namespace

QString repairPathAndQuery(QStringView typed, QString &repairs)
{
    typed = typed.left(typed.indexOf(u'#'));
    const QStringView typedPath = typed.left(typed.indexOf(u'?'));
    QString path = typedPath.isEmpty() ? QStringLiteral("/") : typedPath.toString();
    if (path.contains(u'\\')) {
        path.replace(u'\\', u'/');
        appendSentence(repairs, Text::tr("Changed \\ to /."));
    }

    QString result = removeDotSegments(path).append(typed.sliced(typedPath.size()));
    if (result.contains(u'%')) {
        const QByteArray bytes = result.toUtf8();
        if (const QByteArray encoded = encodeStrayPercents(bytes); encoded != bytes) {
            result = QString::fromUtf8(encoded);
            appendSentence(repairs, Text::tr("Encoded a stray % as %25."));
        }
    }
    if (result.contains(u' ')) {
        result.replace(u' ', QLatin1String("%20"));
        appendSentence(repairs, Text::tr("Encoded a space as %20."));
    }
    return result;
}

QByteArray encodeStrayPercents(const QByteArray &text)
{
    const auto isHex = [&](qsizetype i) {
        return i < text.size() && std::isxdigit(static_cast<unsigned char>(text[i])) != 0;
    };
    QByteArray encoded;
    encoded.reserve(text.size());
    for (qsizetype i = 0; i < text.size(); ++i) {
        encoded += text[i];
        if (text[i] == '%' && !(isHex(i + 1) && isHex(i + 2)))
            encoded += "25";
    }
    return encoded;
}

} // namespace batchfetch
