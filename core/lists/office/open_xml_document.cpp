#include "lists/office/document.h"

#include <QRegularExpression>
#include <QSet>

namespace batchfetch {
namespace {

/// Returns the target of a field such as HYPERLINK "url" \l "anchor", and an empty string for any other.
QString targetOfField(const QString &instruction)
{
    static const QRegularExpression word(
        QStringLiteral(R"re(\s*+(\\[lot]\b)?\s*+(?|"([^"]*+)"|([^\s"]++)))re"));
    const QString trimmed = instruction.trimmed();
    if (!trimmed.startsWith(u"HYPERLINK", Qt::CaseInsensitive))
        return {};
    QString url;
    QString anchor;
    for (const QRegularExpressionMatch &match : word.globalMatch(trimmed, QStringView(u"HYPERLINK").size())) {
        if (match.capturedView(1) == u"\\l")
            anchor = u'#' + match.captured(2);
        else if (match.capturedLength(1) == 0 && url.isEmpty() && !match.capturedView(2).startsWith(u'\\'))
            url = match.captured(2);
    }
    return url.isEmpty() || url.contains(u'#') ? url : url + anchor;
}

/// A slide's element has both an id of its own and that of a relationship.
QString relationIdOf(const XmlReader &xml)
{
    for (const QXmlStreamAttribute &attribute : xml.attributes()) {
        if (attribute.qualifiedName().endsWith(u":id"))
            return attribute.value().toString();
    }
    return {};
}

/// Reads the text of one part. Word and PowerPoint use the same names for paragraphs, runs and texts.
class OpenXmlPartReader {
public:
    OpenXmlPartReader(ParagraphText &text, const Package::Relations &relations)
        : m_text(text), m_relations(relations)
    {
    }
    void read(XmlReader &xml);

    /// The parts of a presentation's slides, in order.
    QStringList slides;
    QSet<QString> usedTargets;

private:
    /// A field has an instruction, and then the text that it shows. Either may span runs, or hold fields.
    struct Field {
        QString instruction;
        bool isShowing = false;
    };

    void open(XmlReader &xml);
    void close(QStringView name);
    void onFieldMark(QStringView type);
    QString targetOf(const XmlReader &xml);
    void beginLink(const QString &target) { m_text.addLink(m_link = target); }

    ParagraphText &m_text;
    const Package::Relations &m_relations;
    QString m_link;
    /// PowerPoint gives the link among the properties of each run.
    QString m_linkOfRun;
    QList<Field> m_fields;
};

void OpenXmlPartReader::read(XmlReader &xml)
{
    for (auto token = xml.next(); token != QXmlStreamReader::Invalid; token = xml.next()) {
        if (token == QXmlStreamReader::StartElement)
            open(xml);
        else if (token == QXmlStreamReader::EndElement)
            close(xml.endedName());
    }
    m_text.endParagraph();
}

void OpenXmlPartReader::open(XmlReader &xml)
{
    const QStringView name = xml.name();
    if (name == u"t" || name == u"text") {
        m_text.addText(xml.readText(), m_linkOfRun.isEmpty() ? m_link : m_linkOfRun);
    } else if (name == u"br" || name == u"cr" || name == u"tab" || name == u"noBreakHyphen") {
        m_text.addText(name == u"noBreakHyphen" ? u"-" : u" ", m_link);
    } else if (name == u"p" || name == u"cm") {
        m_text.endParagraph();
    } else if (name == u"hyperlink") {
        const QString target = targetOf(xml);
        const QStringView anchor = target.isEmpty() || target.contains(u'#') ? u"" : xml.attribute(u"anchor");
        beginLink(anchor.isEmpty() ? target : target + u'#' + anchor.toString());
    } else if (name == u"hlinkClick") {
        m_text.addLink(m_linkOfRun = targetOf(xml));
    } else if (name == u"fldSimple") {
        if (const QString target = targetOfField(xml.attribute(u"instr").toString()); !target.isEmpty())
            beginLink(target);
    } else if (name == u"fldChar") {
        onFieldMark(xml.attribute(u"fldCharType"));
    } else if (name == u"instrText" && !m_fields.isEmpty()) {
        m_fields.last().instruction += xml.readText();
    } else if (name == u"shape") {
        m_text.addLink(xml.attribute(u"href").toString());
    } else if (name == u"sldId") {
        slides.append(m_relations.value(relationIdOf(xml)).target);
    } else if (name == u"Fallback" || name == u"del" || name == u"moveFrom" || name == u"endParaRPr" ||
               name == u"extLst") {
        // These repeat other content, or have been deleted.
        xml.skip();
    }
}

void OpenXmlPartReader::close(QStringView name)
{
    if (name == u"p")
        m_text.endParagraph();
    else if (name == u"hyperlink" || name == u"fldSimple")
        m_link.clear();
    else if (name == u"r" || name == u"cNvPr" || name == u"docPr" || name == u"br")
        m_linkOfRun.clear();
}

void OpenXmlPartReader::onFieldMark(QStringView type)
{
    if (type == u"begin")
        return m_fields.append(Field());
    if (m_fields.isEmpty())
        return;
    const QString target = targetOfField(m_fields.last().instruction);
    if (!std::exchange(m_fields.last().isShowing, true) && !target.isEmpty())
        beginLink(target);
    if (type != u"end")
        return;
    m_fields.removeLast();
    if (!target.isEmpty())
        m_link.clear();
}

QString OpenXmlPartReader::targetOf(const XmlReader &xml)
{
    const Package::Relation relation = m_relations.value(relationIdOf(xml));
    usedTargets.insert(relation.target);
    return relation.kind == u"hyperlink" && !relation.target.startsWith(u'#') ? relation.target : QString();
}

/// Returns the further parts with text that a part refers to, in reading order.
QStringList partsWithText(const Package::Relations &relations)
{
    QStringList parts;
    for (const QStringView kind : {u"diagramData", u"footnotes", u"endnotes", u"notesSlide", u"comments",
                                   u"header", u"footer", u"slideLayout", u"slideMaster"}) {
        QStringList ofKind;
        for (const Package::Relation &relation : relations) {
            if (relation.kind == kind)
                ofKind.append(relation.target);
        }
        std::ranges::sort(ofKind, {}, [](const QString &name) { return std::pair(name.size(), name); });
        parts += ofKind;
    }
    return parts;
}

} // namespace

std::optional<Problem> readOpenXmlDocument(Package &package, const QString &main, DocumentLinks &links)
{
    ParagraphText text(links);
    // Each part comes with the number of its slide.
    QList<std::pair<QString, int>> waiting{{main, 0}};
    QSet<QString> seen;
    while (!waiting.isEmpty() && !links.isOverLimit()) {
        const auto [part, slide] = waiting.takeFirst();
        if (seen.contains(part) || (part != main && !package.has(part)))
            continue;
        seen.insert(part);
        const auto relations = package.relationsOf(part);
        if (!relations)
            return relations.problem();
        text.slide = slide;
        OpenXmlPartReader reader(text, *relations);
        if (auto problem = package.read(part, std::bind_front(&OpenXmlPartReader::read, &reader)))
            return problem;
        for (const Package::Relation &relation : *relations)
            links.skipUrls(
                startsWithHttp(relation.target) && !reader.usedTargets.contains(relation.target) ? 1 : 0);

        // A presentation and its masters also refer to layouts that no slide shows.
        const bool listsUnused = !reader.slides.isEmpty() || part.contains(u"slideMaster");
        const QStringList further = listsUnused ? QStringList() : partsWithText(*relations);
        for (qsizetype index = 0; index < further.size(); ++index)
            waiting.insert(index, {further.at(index), slide});
        for (int index = 0; index < reader.slides.size(); ++index)
            waiting.append({reader.slides.at(index), index + 1});
    }
    return std::nullopt;
}

} // namespace batchfetch
