#include "lists/formats/xml_reader.h"

#include "lists/formats/records.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

constexpr int deepestElement = 256;
constexpr qsizetype mostCharactersFromEntities = 16'000'000;

QStringView withoutDeclaration(QStringView text)
{
    text = trimInvisible(text);
    const qsizetype end =
        text.startsWith(u"<?xml ", Qt::CaseInsensitive) ? text.left(500).indexOf(u"?>") : -1;
    return end < 0 ? text : text.sliced(end + 2);
}

QStringView withoutPrefix(QStringView name)
{
    const auto *colon = std::find(name.begin(), name.end(), u':');
    return colon == name.end() ? name : QStringView(colon + 1, name.end());
}

} // namespace

XmlReader::XmlReader(QStringView text)
    : m_guard(withoutDeclaration(text)),
      m_linesSkipped(countLineEnds(QStringView(text.begin(), withoutDeclaration(text).begin())))
{
    m_xml.setNamespaceProcessing(false);
    // Qt's limit is for each reference, and a file may have millions.
    const qsizetype share = mostCharactersFromEntities / (text.count(u'&') + 1);
    m_xml.setEntityExpansionLimit(
        static_cast<int>(std::clamp<qsizetype>(share, 1, m_xml.entityExpansionLimit())));
    m_xml.setEntityResolver(&m_undeclared);
}

XmlReader::XmlReader(std::unique_ptr<QIODevice> device) : m_guard(std::move(device))
{
    m_xml.setNamespaceProcessing(false);
}

QString XmlReader::UndeclaredEntities::resolveUndeclaredEntity(const QString &name)
{
    return QLatin1String("&amp;") + name + u';';
}

QString XmlReader::rootOf(QStringView text)
{
    // Not by parsing, so that what is past the limits is still known for what it is.
    static const QRegularExpression start(
        QStringLiteral(R"(\A<(?:!DOCTYPE\s++)?(?:[\w.-]++:)?([\w.-]++)[\s/>\[])"));
    text = fromFirstTag(text);
    return text.startsWith(u'<') ? start.match(text.left(200).toString()).captured(1).toLower() : QString();
}

QXmlStreamReader::TokenType XmlReader::next()
{
    if (m_xml.atEnd())
        return QXmlStreamReader::Invalid;
    const QXmlStreamReader::TokenType token = m_xml.readNext();
    m_name = token == QXmlStreamReader::StartElement ? withoutPrefix(m_xml.qualifiedName()) : QStringView();
    if (token == QXmlStreamReader::EndElement)
        --m_depth;
    if (token == QXmlStreamReader::StartElement && ++m_depth > deepestElement)
        m_xml.raiseError(Text::tr("Its elements are nested more than %1 deep.").arg(deepestElement));
    // Default attributes would be given to every element, however small.
    if (token == QXmlStreamReader::DTD && m_xml.text().contains(u"<!ATTLIST"))
        m_xml.raiseError(Text::tr("It declares attributes of its own."));
    return m_xml.hasError() || token == QXmlStreamReader::EndDocument ? QXmlStreamReader::Invalid : token;
}

bool XmlReader::nextElement()
{
    return nextElementBelow(m_depth);
}

bool XmlReader::nextElementBelow(int outer)
{
    while (const auto token = next()) {
        if (token == QXmlStreamReader::StartElement)
            return true;
        if (token == QXmlStreamReader::Invalid || m_depth < outer)
            break;
    }
    return false;
}

void XmlReader::skip()
{
    for (const int outer = m_depth; nextElementBelow(outer);) {
    }
}

const QString &XmlReader::readText()
{
    m_text.resize(0);
    for (const int outer = m_depth; next() != QXmlStreamReader::Invalid && m_depth >= outer;) {
        if (m_xml.isCharacters())
            m_text += m_xml.text();
    }
    return m_text;
}

QString XmlReader::readMarkup()
{
    QString markup;
    for (const int outer = m_depth; next() != QXmlStreamReader::Invalid && m_depth >= outer;) {
        if (m_xml.isCharacters()) {
            markup += m_xml.text().toString().toHtmlEscaped();
        } else if (m_xml.isEndElement()) {
            markup += QStringLiteral("</%1>").arg(withoutPrefix(m_xml.qualifiedName()));
        } else if (m_xml.isStartElement()) {
            markup.append(u'<').append(name());
            for (const QXmlStreamAttribute &each : m_xml.attributes())
                markup += QStringLiteral(R"( %1="%2")")
                              .arg(each.qualifiedName(), each.value().toString().toHtmlEscaped());
            markup += u'>';
        }
    }
    return markup;
}

QStringView XmlReader::prefix() const
{
    return m_xml.qualifiedName().chopped(name().size());
}

QStringView XmlReader::attribute(QStringView wanted) const
{
    const QXmlStreamAttributes attributes = m_xml.attributes();
    for (const QXmlStreamAttribute &each : attributes) {
        if (withoutPrefix(each.qualifiedName()) == wanted && !each.qualifiedName().startsWith(u"xmlns"))
            return each.value();
    }
    return {};
}

std::optional<Problem> XmlReader::finish()
{
    while (next() != QXmlStreamReader::Invalid) {
    }
    if (!m_guard.refusal().isEmpty())
        return Problem{Text::tr("is past a limit: %1").arg(m_guard.refusal())};
    if (!m_xml.hasError())
        return std::nullopt;
    return Problem{
        Text::tr("is broken at line %1: %2").arg(formatCount(line()), excerpt(m_xml.errorString()))};
}

} // namespace batchfetch
