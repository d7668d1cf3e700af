#include "lists/formats/document/document_links.h"
#include "lists/formats/formats.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// Is called for each line in turn, and returns true if it is in a code block.
using CodeTest = std::function<bool(QStringView line)>;

/// In AsciiDoc, code stands between two equal lines of dashes, dots or backticks.
class AsciiDocCode {
public:
    bool operator()(QStringView line)
    {
        line = line.trimmed();
        // Dashes of the same length directly below a text underline a heading.
        const bool isUnderline = m_mayBeHeading && std::abs(line.size() - m_lastLength) <= 1;
        m_mayBeHeading = !line.isEmpty() && line.front().isLetterOrNumber();
        m_lastLength = line.size();
        if (!m_fence.isEmpty()) {
            m_fence = line == m_fence ? QStringView() : m_fence;
            return true;
        }
        if (line.startsWith(u"```"))
            m_fence = line.first(3);
        else if (line.size() >= 4 && !isUnderline &&
                 (line.count(u'-') == line.size() || line.count(u'.') == line.size()))
            m_fence = line;
        return false;
    }

private:
    QStringView m_fence;
    bool m_mayBeHeading = false;
    qsizetype m_lastLength = 0;
};

/// In reStructuredText, code is indented below a code directive, or below a paragraph that ends in "::".
class RestructuredCode {
public:
    bool operator()(QStringView line)
    {
        static const QRegularExpression directive(
            QStringLiteral(R"(\A\.\. ++(?:code|code-block|sourcecode)::)"));
        const QStringView text = line.trimmed();
        const qsizetype indent = text.begin() - line.begin();
        if (text.isEmpty() || (m_outerIndent >= 0 && indent > m_outerIndent))
            return true;
        const bool startsCode = text.startsWith(u".. ") ? directive.match(text.left(40).toString()).hasMatch()
                                                        : text.endsWith(u"::");
        m_outerIndent = startsCode ? indent : -1;
        return false;
    }

private:
    qsizetype m_outerIndent = -1;
};

Fallible<UrlList> readProseLines(QStringView text, const ListOptions &options, const CodeTest &isCode)
{
    DocumentLinks links(options);
    for (int number = 1; !text.isEmpty() && !links.isOverLimit(); ++number) {
        const QStringView line = takeLine(text);
        if (isCode && isCode(line))
            links.skipCode(line);
        else
            links.addUrlsInProse(line, number);
    }
    return links.finish();
}

} // namespace

Fallible<UrlList> readProse(QStringView text, const ListOptions &options)
{
    return readProseLines(text, options, {});
}

FormatResult readTextMarkup(QStringView text, const ListOptions &options)
{
    if (hasExtension(options, {u"adoc", u"asciidoc"}))
        return readProseLines(text, options, AsciiDocCode());
    if (hasExtension(options, {u"rst"}))
        return readProseLines(text, options, RestructuredCode());
    return std::nullopt;
}

} // namespace batchfetch
