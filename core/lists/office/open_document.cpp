#include "lists/office/document.h"

namespace batchfetch {
namespace {

class OpenDocumentReader {
public:
    explicit OpenDocumentReader(DocumentLinks &links) : m_text(links) {}
    void read(XmlReader &xml);

private:
    void open(XmlReader &xml);

    ParagraphText m_text;
    QString m_link;
};

void OpenDocumentReader::read(XmlReader &xml)
{
    m_text.slide = 0;
    for (auto token = xml.next(); token != QXmlStreamReader::Invalid; token = xml.next()) {
        if (token == QXmlStreamReader::StartElement)
            open(xml);
        else if (token == QXmlStreamReader::Characters)
            m_text.addText(xml.text(), m_link);
        else if (token == QXmlStreamReader::EndElement && xml.endedName() == u"a")
            m_link.clear();
        else if (token == QXmlStreamReader::EndElement &&
                 (xml.endedName() == u"p" || xml.endedName() == u"h"))
            m_text.endParagraph();
    }
}

void OpenDocumentReader::open(XmlReader &xml)
{
    const QStringView name = xml.name();
    const QString target = xml.attribute(u"href").toString();
    if (name == u"tracked-changes" || name == u"binary-data" || name == u"note-citation" ||
        name == u"settings" || (name == u"meta" && xml.depth() == 2)) {
        xml.skip();
    } else if (name == u"a") {
        m_link = target.startsWith(u'#') ? QString() : target;
        // Relative links start inside the zip file, as if that were a folder.
        m_text.addLink(m_link = m_link.mid(m_link.startsWith(u"../") ? 3 : 0));
    } else if (startsWithHttp(target)) {
        m_text.addLink(target);
    } else if (name == u"s" || name == u"tab" || name == u"line-break") {
        m_text.addText(u" ", m_link);
    } else if (name == u"p" || name == u"h" || name == u"annotation" || name == u"frame") {
        m_text.endParagraph();
    } else if (name == u"page") {
        ++m_text.slide;
    }
}

} // namespace

FormatResult readFlatOpenDocument(QStringView text, const ListOptions &options)
{
    if (XmlReader::rootOf(text) != u"document")
        return std::nullopt;
    XmlReader xml(text);
    if (!xml.nextElement() || !isTypeOfOpenDocumentText(xml.attribute(u"mimetype")))
        return std::nullopt;
    DocumentLinks links(options);
    OpenDocumentReader(links).read(xml);
    const auto problem = xml.finish();
    return problem ? Problem{Text::tr("The XML %1").arg(problem->message)} : links.finish();
}

std::optional<Problem> readOpenDocument(Package &package, DocumentLinks &links)
{
    const auto manifest = package.bytesOf(QStringLiteral("META-INF/manifest.xml"));
    if (manifest && manifest->contains("encryption-data"))
        return Problem{Text::tr("This document is locked with a password; save a copy without one.")};
    OpenDocumentReader reader(links);
    const auto read = std::bind_front(&OpenDocumentReader::read, &reader);
    if (auto problem = package.read(QStringLiteral("content.xml"), read))
        return problem;
    // The headers and footers are among the styles.
    const QString styles = QStringLiteral("styles.xml");
    return package.has(styles) ? package.read(styles, read) : std::nullopt;
}

} // namespace batchfetch
