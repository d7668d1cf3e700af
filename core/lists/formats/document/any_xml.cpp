#include "lists/formats/document/document_links.h"
#include "lists/formats/formats.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"
#include "lists/formats/xml_reader.h"

namespace batchfetch {
namespace {

bool namesNamespaceOrSchema(QStringView attribute)
{
    return attribute.startsWith(u"xmlns") || attribute.endsWith(u"schemaLocation", Qt::CaseInsensitive) ||
           attribute.endsWith(u"namespace", Qt::CaseInsensitive);
}

void addXmlValue(QStringView value, int line, DocumentLinks &links)
{
    // A value that is one URL keeps the punctuation at its end.
    const QStringView trimmed = trimInvisible(value);
    if (startsWithHttp(trimmed) && std::ranges::none_of(trimmed, [](QChar c) { return c.isSpace(); }) &&
        !containsSecondUrl(trimmed))
        return links.addLink(trimmed, line + countLineEnds(QStringView(value.begin(), trimmed.begin())));
    for (; !value.isEmpty(); ++line)
        links.addUrlsInProse(takeLine(value), line);
}

} // namespace

FormatResult readAnyXml(QStringView text, const ListOptions &options)
{
    if (expectsTable(options) || XmlReader::rootOf(text).isEmpty())
        return std::nullopt;
    DocumentLinks links(options);
    XmlReader xml(text);
    // The reader may split a text, for example around a CDATA section.
    QString characters;
    int lineOfCharacters = 1;
    for (auto token = xml.next(); token != QXmlStreamReader::Invalid && !links.isOverLimit();
         token = xml.next()) {
        if (token == QXmlStreamReader::Characters) {
            characters += xml.text();
            continue;
        }
        addXmlValue(std::exchange(characters, {}), std::exchange(lineOfCharacters, xml.line()), links);
        if (token == QXmlStreamReader::Comment)
            links.skipUrls(countHttp(xml.text()));
        if (token != QXmlStreamReader::StartElement)
            continue;
        for (const QXmlStreamAttribute &attribute : xml.attributes()) {
            // Unlike a text, such an attribute does not end at a space.
            if (attribute.qualifiedName().endsWith(u"href") && startsWithHttp(attribute.value()))
                links.addLink(attribute.value(), xml.line());
            else if (!namesNamespaceOrSchema(attribute.qualifiedName()))
                addXmlValue(attribute.value(), xml.line(), links);
        }
    }
    const auto problem = links.isOverLimit() ? std::nullopt : xml.finish();
    if (!problem)
        return links.finish();
    // Other text may start with something in angle brackets too.
    if (trimInvisible(text).startsWith(u"<?xml") || hasExtension(options, {u"xml"}))
        return Problem{Text::tr("The XML %1").arg(problem->message)};
    return std::nullopt;
}

} // namespace batchfetch
