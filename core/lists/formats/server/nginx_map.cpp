#include "base/url/web_url.h"
#include "lists/formats/formats.h"
#include "lists/formats/server/redirect_rules.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

bool hasMapBlock(QStringView text)
{
    static const QRegularExpression start(QStringLiteral(R"(\Amap\s++"?\$\S++\s++\$\w++\s*+(?:\{|\z))"));
    // A large list in another format should not be searched to its end.
    for (text = text.left(100'000); !text.isEmpty();) {
        if (const QStringView line = trimInvisible(takeLine(text));
            line.startsWith(u"map") && start.match(line.toString()).hasMatch())
            return true;
    }
    return false;
}

/// A map often includes a file that has only its entries.
bool hasOnlyMapEntries(QStringView text)
{
    static const QRegularExpression entry(
        QStringLiteral(R"(\A["']?[/~][^\s;]*+\s++["']?(?:/|https?://|\$)[^\s;]*+\s*+;\s*+(?:#|\z))"));
    return mostLinesFit(text, [](const QString &line) { return entry.match(line).hasMatch(); });
}

class NginxMapReader {
public:
    explicit NginxMapReader(bool startsInMap) : m_isInMap(startsInMap) {}
    FormatResult read(QStringView text);

private:
    void addToken(const QString &token, int line);
    void addEntry();

    RedirectRules m_rules;
    /// The words of the current directive, and the line on which it starts.
    QStringList m_words;
    int m_line = 0;
    bool m_isInMap;
    qsizetype m_otherUrls = 0;
};

FormatResult NginxMapReader::read(QStringView text)
{
    static const QRegularExpression token(
        QStringLiteral(R"re(#.*+|[;{}]|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|(?:\$\{\w*+\}|[^\s;{])++)re"));
    for (int line = 1; !text.isEmpty() && !m_rules.isOverLimit(); ++line) {
        for (const auto &match : token.globalMatch(trimInvisible(takeLine(text)).toString()))
            addToken(match.captured(), line);
    }
    addToken(QStringLiteral("}"), 0);
    if (m_rules.isEmpty())
        return std::nullopt;
    QStringList notices;
    addCountNotice(notices, m_otherUrls, Text::tr("Skipped %1 URL in a comment or another directive."),
                   Text::tr("Skipped %1 URLs in comments or other directives."));
    return m_rules.finish(notices);
}

void NginxMapReader::addToken(const QString &token, int line)
{
    if (token.startsWith(u'#')) {
        m_otherUrls += std::max<qsizetype>(countHttp(token), token.contains(u" /") ? 1 : 0);
        return;
    }
    if (token != u";" && token != u"{" && token != u"}") {
        const bool isQuoted = token.size() > 1 && (token[0] == u'"' || token[0] == u'\'');
        m_line = m_words.isEmpty() ? line : m_line;
        if (m_words.size() < 100)
            m_words.append(isQuoted ? token.sliced(1).chopped(1) : token);
        return;
    }
    const QString directive = m_words.value(0);
    if (m_isInMap && !m_words.isEmpty())
        addEntry();
    else if (directive == u"rewrite" || (directive == u"return" && m_words.value(1).startsWith(u"30") &&
                                         !m_words.value(2).startsWith(u'$')))
        m_rules.skipPattern();
    else
        m_otherUrls += countHttp(m_words.join(u' '));
    if (token != u";")
        m_isInMap = token == u"{" && directive == u"map";
    m_words.clear();
}

void NginxMapReader::addEntry()
{
    const QString source = m_words.first();
    const QString target = m_words.value(1);
    const bool isLiteral =
        source.startsWith(u'/') || startsWithHttp(source) || startsWithDefiniteHost(source);
    const bool leadsToUrl = target.startsWith(u'/') || startsWithHttp(target);
    if (source == u"include")
        return m_rules.skipPattern();
    if (isLiteral && m_words.size() != 2)
        m_rules.addUnreadable(m_words.join(u' '), m_line);
    // The directive that uses the map chooses the status.
    else if (isLiteral && leadsToUrl && !target.contains(u'$'))
        m_rules.add(ListRow::of(source, m_line), target, QStringLiteral("3xx"));
    else if (leadsToUrl || (target.startsWith(u'$') && source != u"default"))
        m_rules.skipPattern();
}

} // namespace

FormatResult readNginxMap(QStringView text, const ListOptions &options)
{
    if (expectsTable(options))
        return std::nullopt;
    const bool hasBlock = hasMapBlock(text);
    return hasBlock || hasOnlyMapEntries(text) ? NginxMapReader(!hasBlock).read(text) : std::nullopt;
}

} // namespace batchfetch
