#include "base/url/web_url.h"
#include "lists/formats/formats.h"
#include "lists/formats/urls_in_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace batchfetch {
namespace {

/// Finds the line of each request, which QJsonDocument does not report. The key cannot match inside a string,
/// because its quotes would be escaped there.
QList<int> linesOfRequests(QStringView text)
{
    constexpr QStringView key = u"\"request\"";
    QList<int> lines;
    int line = 1;
    for (qsizetype at = text.indexOf(key); at >= 0; at = text.indexOf(key)) {
        line += countLineEnds(text.first(at));
        text = text.sliced(at + key.size());
        if (text.left(20).trimmed().startsWith(u':'))
            lines.append(line);
    }
    return lines;
}

} // namespace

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

    const QList<int> lines = linesOfRequests(text);
    UrlList list;
    for (qsizetype i = 0; i < entries.size(); ++i) {
        if (const QString url = entries.at(i)[u"request"][u"url"].toString(); startsWithHttp(url))
            list.rows.append(ListRow::of(url, lines.size() == entries.size() ? lines[i] : 0));
    }
    addCountNotice(list.notices, entries.size() - list.rows.size(),
                   Text::tr("Skipped %1 request that is not http or https."),
                   Text::tr("Skipped %1 requests that are not http or https."));
    return list;
}

} // namespace batchfetch
