#include "lists/formats/formats.h"
#include "lists/formats/server/redirect_rules.h"
#include "lists/formats/urls_in_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace batchfetch {
namespace {

void addVercelRule(const QJsonObject &rule, int line, RedirectRules &rules)
{
    static const QRegularExpression pattern(QStringLiteral(R"((?<!\\)[:(*{])"));
    QString source = rule[u"source"].toString();
    const QString target = rule[u"destination"].toString();
    if (source.isEmpty() || target.isEmpty())
        return rules.addUnreadable(QString::fromUtf8(QJsonDocument(rule).toJson(QJsonDocument::Compact)),
                                   line);
    if (source.contains(pattern) || !rule[u"has"].toArray().isEmpty() ||
        !rule[u"missing"].toArray().isEmpty())
        return rules.skipPattern();
    const int status = rule[u"statusCode"].toInt(rule[u"permanent"].toBool(true) ? 308 : 307);
    rules.add(ListRow::of(source.remove(u'\\'), line), target, QString::number(status));
}

} // namespace

FormatResult readVercelJson(QStringView text, const ListOptions &options)
{
    constexpr QStringView key = u"\"redirects\"";
    const bool isNamedSo = plainFileName(options) == u"vercel.json";
    const qsizetype start = isNamedSo || trimInvisible(text).startsWith(u'{') ? text.indexOf(key) : -1;
    // Our JSON Lines have a number under that key, and must not be parsed as one document.
    if (start < 0 || !text.sliced(start).left(40).contains(u'['))
        return std::nullopt;
    QJsonParseError error{};
    const QJsonArray redirects =
        QJsonDocument::fromJson(trimInvisible(text).toUtf8(), &error)[u"redirects"].toArray();
    if (error.error != QJsonParseError::NoError && isNamedSo)
        return Problem{Text::tr("This JSON is broken or cut short: %1.").arg(error.errorString())};
    if (redirects.isEmpty() || !redirects.first()[u"source"].isString())
        return std::nullopt;

    const QList<int> lines = linesOfJsonKey(text.sliced(start), u"\"source\"");
    const int linesBefore = countLineEnds(text.first(start));
    RedirectRules rules;
    qsizetype otherUrls = countHttp(text);
    for (qsizetype index = 0; index < redirects.size() && !rules.isOverLimit(); ++index) {
        const QJsonObject rule = redirects[index].toObject();
        addVercelRule(rule, index < lines.size() ? linesBefore + lines[index] : 0, rules);
        otherUrls -= countHttp(rule[u"destination"].toString());
    }
    QStringList notices;
    addCountNotice(notices, otherUrls, Text::tr("Skipped %1 URL outside the redirects."),
                   Text::tr("Skipped %1 URLs outside the redirects."));
    return rules.finish(notices);
}

} // namespace batchfetch
