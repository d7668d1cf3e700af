#include "lists/formats/redirects_form.h"

#include "lists/formats/gzip.h"
#include "lists/formats/line_form.h"
#include "lists/formats/redirect_rules.h"
#include "lists/formats/table_layout.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// "SOURCE [name=:value]... TARGET [STATUS[!]] [Name=value]... [# comment]"
QRegularExpressionMatch matchRule(const QString &line)
{
    static const QRegularExpression rule(
        QStringLiteral(R"(\A(?<source>(?:/|https?://)\S*+)(?<query>(?:\s++[\w.\[\]-]++=\S*+)*+))"
                       R"(\s++(?<target>(?:/|https?://)\S*+)(?:\s++(?<status>\d{3})!?)?)"
                       R"((?<conditions>(?:\s++\w++=\S*+)*+)(?:\s++#.*+)?\z)"),
        QRegularExpression::CaseInsensitiveOption);
    return rule.match(line);
}

bool isRedirectsFile(QStringView text, const ListOptions &options)
{
    const bool isNamed = unpackedName(options.fileName) == u"_redirects";
    // Else two whole URLs on a line are two rows, and tabs are those of cells that were pasted.
    bool hasPathAndSpaces = false;
    const auto isRule = [&](const QString &line) {
        const QRegularExpressionMatch rule = matchRule(line);
        const QStringView source = rule.capturedView(u"source");
        const bool fits = rule.hasMatch() && !source.endsWith(u',') && !source.endsWith(u';');
        hasPathAndSpaces = hasPathAndSpaces || (fits && line.startsWith(u'/') && line.contains(u' '));
        return fits;
    };
    return !promisesATable(options) && (isNamed || (mostLinesFit(text, isRule) && hasPathAndSpaces));
}

void addRule(const QRegularExpressionMatch &rule, int line, RedirectRules &rules)
{
    const QString source = rule.captured(u"source");
    if (source.contains(u'*') || source.contains(u"/:") || rule.capturedLength(u"query") > 0 ||
        rule.capturedLength(u"conditions") > 0)
        return rules.skipPattern();
    const QString status =
        rule.capturedLength(u"status") > 0 ? rule.captured(u"status") : QStringLiteral("301");
    // With any other status the target is what the source shows, and the address stays.
    rules.add(source, status.startsWith(u'3') ? rule.captured(u"target") : QString(), status, line);
}

} // namespace

std::optional<Fallible<UrlList>> readRedirectsForm(QStringView text, const ListOptions &options)
{
    if (!isRedirectsFile(text, options))
        return std::nullopt;
    RedirectRules rules;
    Comments comments;
    for (int number = 1; !text.isEmpty() && !rules.isOverfull(); ++number) {
        const QStringView line = trimInvisible(takeLine(text));
        if (line.isEmpty() || comments.take(line))
            continue;
        if (const QRegularExpressionMatch rule = matchRule(line.toString()); rule.hasMatch())
            addRule(rule, number, rules);
        else
            rules.addUnreadable(line, number);
    }
    QStringList notices;
    comments.addNotice(notices);
    return rules.finish(notices);
}

} // namespace batchfetch
