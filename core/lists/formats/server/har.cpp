#include "base/url/web_url.h"
#include "lists/formats/formats.h"
#include "lists/formats/urls_in_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace batchfetch {

FormatResult readHar(QStringView text, const ListOptions & /*options*/)
{
    static const QRegularExpression start(QStringLiteral(R"(\A\{\s*"log"\s*:\s*\{)"));
    if (!start.match(trimInvisible(text).left(100).toString()).hasMatch() || !text.contains(u"\"entries\""))
        return std::nullopt;
    QJsonParseError error{};
    const QJsonValue found =
        QJsonDocument::fromJson(trimInvisible(text).toUtf8(), &error)[u"log"][u"entries"];
    // GarbageAtEnd means that the text is JSON Lines, which another reader handles.
    if (error.error != QJsonParseError::NoError && error.error != QJsonParseError::GarbageAtEnd)
        return Problem{Text::tr("The HAR file is broken or cut short: %1.").arg(error.errorString())};
    if (!found.isArray())
        return std::nullopt;
    const QJsonArray entries = found.toArray();
    if (entries.size() > maxListRows)
        return tooManyRows();

    const QList<int> lines = linesOfJsonKey(text, u"\"request\"");
    UrlList list;
    QStringList otherMethods;
    qsizetype notGet = 0;
    for (qsizetype i = 0; i < entries.size(); ++i) {
        const QJsonValue request = entries.at(i)[u"request"];
        const QString url = request[u"url"].toString();
        const QString method = request[u"method"].toString().trimmed().toUpper();
        if (!startsWithHttp(url))
            continue;
        if (method.isEmpty() || method == u"GET") {
            list.rows.append(ListRow::of(url, lines.size() == entries.size() ? lines[i] : 0));
            continue;
        }
        ++notGet;
        if (otherMethods.size() < 10 && !otherMethods.contains(method))
            otherMethods.append(method);
    }
    if (notGet > 0) {
        list.notices.append(Text::tr("Skipped %1 with a method other than GET: %2.")
                                .arg(counted(notGet, Text::tr("%1 request"), Text::tr("%1 requests")),
                                     excerpt(otherMethods.join(u", "), 80)));
    }
    addCountNotice(list.notices, entries.size() - list.rows.size() - notGet,
                   Text::tr("Skipped %1 request that is not http or https."),
                   Text::tr("Skipped %1 requests that are not http or https."));
    return list;
}

} // namespace batchfetch
