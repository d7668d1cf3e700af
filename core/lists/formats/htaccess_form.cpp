#include "lists/formats/htaccess_form.h"

#include "lists/formats/gzip.h"
#include "lists/formats/redirect_rules.h"
#include "lists/formats/table_layout.h"
#include "lists/formats/urls_in_text.h"

#include <QMap>
#include <QRegularExpression>

namespace batchfetch {
namespace {

bool isHtaccess(QStringView text, const ListOptions &options)
{
    // Most directives have names such as RewriteEngine.
    static const QRegularExpression directive(QStringLiteral(
        R"(\A(?:</?[A-Z][a-z]|[A-Z][a-z]++[A-Z]\w*+\s|(?i:redirect\w*+|rewrite\w++|options|header|order|)"
        R"(allow|deny|require|php_\w++)\s))"));
    static const QRegularExpression rule(
        QStringLiteral(R"(\A(?:redirect\w*+\s++(?:\w++\s++)?"?[/^]|rewriterule\s))"),
        QRegularExpression::CaseInsensitiveOption);
    if (promisesATable(options))
        return false;
    if (unpackedName(options.fileName) == u".htaccess")
        return true;
    if (!mostLinesFit(text, [](const QString &line) { return directive.match(line).hasMatch(); }))
        return false;
    while (!text.isEmpty()) {
        if (rule.match(trimInvisible(takeLine(text)).left(100).toString()).hasMatch())
            return true;
    }
    return false;
}

/// No rule has more than are returned.
QStringList argumentsOf(const QString &line)
{
    static const QRegularExpression argument(QStringLiteral(R"re("([^"]*+)"|'([^']*+)'|(\S++))re"));
    QStringList arguments;
    for (auto matches = argument.globalMatch(line); matches.hasNext() && arguments.size() < 5;) {
        const QRegularExpressionMatch match = matches.next();
        if (match.capturedView().startsWith(u'#'))
            break;
        arguments.append(match.captured(match.lastCapturedIndex()));
    }
    return arguments;
}

/// "Redirect [STATUS] SOURCE [TARGET]", or with Permanent or Temp in its name.
void addRedirect(const QString &text, int line, RedirectRules &rules)
{
    static const QMap<QString, int> named{{QStringLiteral("permanent"), 301},
                                          {QStringLiteral("temp"), 302},
                                          {QStringLiteral("seeother"), 303},
                                          {QStringLiteral("gone"), 410}};
    QStringList arguments = argumentsOf(text);
    int status = named.value(arguments.takeFirst().toLower().mid(QStringView(u"redirect").size()), 302);
    if (!arguments.isEmpty() && !arguments.first().startsWith(u'/')) {
        const QString word = arguments.takeFirst().toLower();
        status = named.value(word, word.toInt());
    }
    const bool hasTarget = status / 100 == 3;
    if (status == 0 || arguments.size() != (hasTarget ? 2 : 1))
        rules.addUnreadable(text, line);
    else if (arguments.first().contains(u'*'))
        rules.skipPattern();
    else
        rules.add(arguments.first(), arguments.value(1), QString::number(status), line);
}

} // namespace

std::optional<Fallible<UrlList>> readHtaccessForm(QStringView text, const ListOptions &options)
{
    if (!isHtaccess(text, options))
        return std::nullopt;
    static const QRegularExpression kind(
        QStringLiteral(R"(\A(?:(redirect(?:permanent|temp)?)|redirectmatch|rewriterule)(?:\s|\z))"),
        QRegularExpression::CaseInsensitiveOption);
    RedirectRules rules;
    qsizetype otherLines = 0;
    for (int number = 1; !text.isEmpty() && !rules.isOverfull(); ++number) {
        const int first = number;
        QString line = trimInvisible(takeLine(text)).toString();
        for (; line.endsWith(u'\\') && !text.isEmpty(); ++number) {
            line.back() = u' ';
            line += trimInvisible(takeLine(text));
        }
        const QRegularExpressionMatch match = kind.match(line.left(20));
        if (match.capturedLength(1) > 0)
            addRedirect(line, first, rules);
        else if (match.hasMatch())
            rules.skipPattern();
        else if (findHttp(line) >= 0 || (line.startsWith(u'#') && line.contains(u" /")))
            ++otherLines;
    }
    if (otherLines == 0)
        return rules.finish({});
    return rules.finish({counted(otherLines, Text::tr("Skipped %1 comment or other line that holds a URL."),
                                 Text::tr("Skipped %1 comments or other lines that hold URLs."))});
}

} // namespace batchfetch
