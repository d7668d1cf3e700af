#include "lists/formats/formats.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"

#include <QMap>
#include <QRegularExpression>

#include <functional>

namespace batchfetch {
namespace {

/// Collects a server's redirect rules as a list with an expected URL and an expected status for each row.
class RedirectRules {
public:
    /// With an empty target, only the status is checked.
    void add(const ListRow &source, const QString &target, const QString &status)
    {
        m_list.rows.append(source);
        m_list.cells.addCell(target);
        m_list.cells.addCell(status);
        m_list.cells.endRow();
    }
    /// A malformed rule becomes an invalid row, so that the user sees it.
    void addUnreadable(QStringView text, int line)
    {
        add({text.toString(), {}, Text::tr("The line is not a complete rule."), 0, line}, {}, {});
    }
    /// Counts a rule that matches many URLs, or that applies only to some requests.
    void skipPattern() { ++m_patterns; }
    [[nodiscard]] bool isOverLimit() const { return m_list.rows.size() > maxListRows; }

    Fallible<UrlList> finish(const QStringList &notices)
    {
        if (isOverLimit())
            return tooManyRows();
        m_list.columnNames = {QString(), QString()};
        m_list.expectUrlColumn = 0;
        m_list.expectStatusColumn = 1;
        m_list.notices.append(
            Text::tr("These are redirect rules: each row must end at its target, with its status."));
        addCountNotice(m_list.notices, m_patterns,
                       Text::tr("Skipped %1 rule with a wildcard, a pattern or a condition."),
                       Text::tr("Skipped %1 rules with wildcards, patterns or conditions."));
        m_list.notices += notices;
        return std::move(m_list);
    }

private:
    UrlList m_list;
    qsizetype m_patterns = 0;
};

/// Returns true if `fitting` accepts more than half of the first 100 lines that are not comments.
bool mostLinesFit(QStringView text, const std::function<bool(const QString &)> &fitting)
{
    int lines = 0;
    int fit = 0;
    while (!text.isEmpty() && lines < 100) {
        if (const QStringView line = trimInvisible(takeLine(text));
            !line.isEmpty() && !line.startsWith(u'#')) {
            ++lines;
            fit += fitting(line.left(2000).toString()) ? 1 : 0;
        }
    }
    return fit * 2 > lines;
}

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
    qsizetype otherLines = 0;
    for (int number = 1; !text.isEmpty() && !rules.isOverLimit(); ++number) {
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
