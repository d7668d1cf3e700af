#include "lists/formats/formats.h"
#include "lists/formats/server/redirect_rules.h"
#include "lists/formats/table/table.h"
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
    if (expectsTable(options))
        return false;
    if (plainFileName(options) == u".htaccess")
        return true;
    if (!mostLinesFit(text, [](const QString &line) { return directive.match(line).hasMatch(); }))
        return false;
    while (!text.isEmpty()) {
        if (rule.match(trimInvisible(takeLine(text)).left(100).toString()).hasMatch())
            return true;
    }
    return false;
}

/// Splits a directive into at most five words, which is more than a valid Redirect has.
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

/// Parses "Redirect [STATUS] SOURCE [TARGET]", RedirectPermanent or RedirectTemp.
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
        rules.add(ListRow::of(arguments.first(), line), arguments.value(1), QString::number(status));
}

/// Tracks the sections of an Apache configuration that apply only to some requests, such as <If> and <Files>.
class ConditionalSections {
public:
    void read(const QString &line)
    {
        // The module that a site's own file asks for is there in practice.
        static const QRegularExpression unconditional(
            QStringLiteral(R"(\A<(?:ifmodule\s++"?[^!"\s]|virtualhost\b|directory\s))"),
            QRegularExpression::CaseInsensitiveOption);
        if (line.startsWith(u"</"))
            m_depth = std::max(0, m_depth - 1);
        else if (line.startsWith(u'<') && (m_depth > 0 || !unconditional.match(line).hasMatch()))
            ++m_depth;
    }
    [[nodiscard]] bool isInside() const { return m_depth > 0; }

private:
    /// The number of open sections, from the outermost conditional one on.
    int m_depth = 0;
};

/// Matches "SOURCE [name=:value]... TARGET [STATUS[!]] [Name=value]... [# comment]".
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
    const bool isNamed = plainFileName(options) == u"_redirects";
    // An unnamed text needs a rule with a path and spaces. Two absolute URLs on a line are just two rows, and
    // tabs indicate pasted cells.
    bool hasPathAndSpaces = false;
    const auto isRule = [&](const QString &line) {
        const QRegularExpressionMatch rule = matchRule(line);
        const QStringView source = rule.capturedView(u"source");
        const bool fits = rule.hasMatch() && !source.endsWith(u',') && !source.endsWith(u';');
        hasPathAndSpaces = hasPathAndSpaces || (fits && line.startsWith(u'/') && line.contains(u' '));
        return fits;
    };
    return !expectsTable(options) && (isNamed || (mostLinesFit(text, isRule) && hasPathAndSpaces));
}

void addRule(const QRegularExpressionMatch &rule, int line, RedirectRules &rules)
{
    const QString source = rule.captured(u"source");
    if (source.contains(u'*') || source.contains(u"/:") || rule.capturedLength(u"query") > 0 ||
        rule.capturedLength(u"conditions") > 0)
        return rules.skipPattern();
    const QString status =
        rule.capturedLength(u"status") > 0 ? rule.captured(u"status") : QStringLiteral("301");
    // A status other than 3xx makes the rule a rewrite, which leaves the URL unchanged.
    rules.add(ListRow::of(source, line), status.startsWith(u'3') ? rule.captured(u"target") : QString(),
              status);
}

} // namespace

FormatResult readHtaccess(QStringView text, const ListOptions &options)
{
    if (!isHtaccess(text, options))
        return std::nullopt;
    static const QRegularExpression kind(
        QStringLiteral(R"(\A(?:(redirect(?:permanent|temp)?)|redirectmatch|rewriterule)(?:\s|\z))"),
        QRegularExpression::CaseInsensitiveOption);
    RedirectRules rules;
    ConditionalSections conditions;
    qsizetype otherLines = 0;
    for (int number = 1; !text.isEmpty() && !rules.isOverLimit(); ++number) {
        const int first = number;
        QString line = trimInvisible(takeLine(text)).toString();
        for (; line.endsWith(u'\\') && !text.isEmpty(); ++number) {
            line.back() = u' ';
            line += trimInvisible(takeLine(text));
        }
        const QRegularExpressionMatch match = kind.match(line.left(20));
        conditions.read(line);
        if (match.capturedLength(1) > 0 && !conditions.isInside())
            addRedirect(line, first, rules);
        else if (match.hasMatch())
            rules.skipPattern();
        else if (findHttp(line) >= 0 || (line.startsWith(u'#') && line.contains(u" /")))
            ++otherLines;
    }
    QStringList notices;
    addCountNotice(notices, otherLines, Text::tr("Skipped %1 comment or other line that holds a URL."),
                   Text::tr("Skipped %1 comments or other lines that hold URLs."));
    return rules.finish(notices);
}

FormatResult readRedirectsFile(QStringView text, const ListOptions &options)
{
    if (!isRedirectsFile(text, options))
        return std::nullopt;
    RedirectRules rules;
    CommentLines comments;
    for (int number = 1; !text.isEmpty() && !rules.isOverLimit(); ++number) {
        const QStringView line = trimInvisible(takeLine(text));
        if (line.isEmpty() || comments.skip(line))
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
