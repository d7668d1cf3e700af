#include "lists/formats/xml_reader.h"

#include "lists/formats/urls_in_text.h"

#include <QIODevice>
#include <QRegularExpression>
#include <QStringEncoder>

namespace batchfetch {
namespace {

constexpr int maxXmlDepth = 256;
constexpr int maxXmlAttributes = 200;
constexpr qsizetype maxCharactersFromEntities = 16'000'000;

QStringView withoutDeclaration(QStringView text)
{
    text = trimInvisible(text);
    const qsizetype end =
        text.startsWith(u"<?xml ", Qt::CaseInsensitive) ? text.left(500).indexOf(u"?>") : -1;
    return end < 0 ? text : text.sliced(end + 2);
}

QStringView withoutPrefix(QStringView name)
{
    const auto *colon = std::ranges::find(name, u':');
    return colon == name.end() ? name : QStringView(colon + 1, name.end());
}

bool declaresOnlyPlainEntities(QStringView text)
{
    // &#38; is not allowed, because it would become the & of another reference.
    static const QRegularExpression plain(QStringLiteral(
        R"(\A<!ENTITY\s++[^\s%]++\s++(["'])(?:(?!\1)[^&%]|%\w\w(?!\w*+;)|&(?:amp|lt|gt|quot|apos);|&#(?!0*+38;|x0*+26;))*+\1)"));
    constexpr QStringView keyword = u"<!ENTITY";
    int declarations = 0;
    for (qsizetype at = text.indexOf(keyword); at >= 0; at = text.indexOf(keyword, at + 1)) {
        if (++declarations > 1000 || !plain.match(text.mid(at, 4096).toString()).hasMatch())
            return false;
    }
    return true;
}

/// Encodes the text piece by piece. Given all of it at once, QXmlStreamReader would make two copies.
ByteSource utf8Of(QStringView text)
{
    return [text, encoder = std::make_shared<QStringEncoder>(QStringEncoder::Utf8)](
               char *data, qint64 maxSize) mutable -> qint64 {
        const QStringView piece = text.left(maxSize / 4);
        text = text.sliced(piece.size());
        return encoder->appendToBuffer(data, piece) - data;
    };
}

/// Leaves an HTML entity such as &nbsp; as it was written, where XML would make it an error.
class UndeclaredEntities : public QXmlStreamEntityResolver {
    QString resolveUndeclaredEntity(const QString &name) override
    {
        return QLatin1String("&amp;") + name + u';';
    }
};

} // namespace

/// Passes bytes on to QXmlStreamReader, and cuts them off at anything that would keep it busy for hours
/// inside one token: a tag with very many attributes, or an entity declaration that is not allowed. libxml2's
/// reader would need this guard too. Version 2.9.14 takes quadratic time in the attributes of a tag, in
/// default attributes and in distinct names, and it stops at an undeclared &nbsp; in a feed.
class XmlReader::Guard : public QIODevice {
public:
    explicit Guard(ByteSource source) : m_source(std::move(source)) { QIODevice::open(ReadOnly); }
    [[nodiscard]] bool isSequential() const override { return true; }

    bool allowsEntities = false;
    /// Says why the input was cut off. It is empty otherwise.
    QString refusal;

private:
    qint64 readData(char *data, qint64 maxSize) override;
    qint64 writeData(const char * /*data*/, qint64 /*size*/) override { return -1; }
    void watchTag(char c);

    ByteSource m_source;
    bool m_isInTag = false;
    char m_openQuote = 0;
    int m_attributes = 0;
    /// How many characters of "!ENTITY" the tag has matched so far, or -1 after a mismatch.
    int m_matched = -1;
};

qint64 XmlReader::Guard::readData(char *data, qint64 maxSize)
{
    const qint64 size = refusal.isEmpty() ? m_source(data, maxSize) : -1;
    for (const char c : QByteArrayView(data, std::max<qint64>(0, size))) {
        if (c == '<') {
            m_isInTag = true;
            m_openQuote = 0;
            m_attributes = m_matched = 0;
        } else if (m_isInTag && c != 0) { // UTF-16 has zero bytes between ASCII characters.
            watchTag(c);
        }
    }
    return refusal.isEmpty() ? size : -1;
}

void XmlReader::Guard::watchTag(char c)
{
    constexpr QByteArrayView declaration = "!ENTITY";
    const bool isCommentOrCdata = m_matched == 1 && c != 'E';
    if (isCommentOrCdata || (c == '>' && m_matched < 0 && m_openQuote == 0)) {
        m_isInTag = false;
    } else if (m_matched >= 0) {
        m_matched = c == declaration[m_matched] ? m_matched + 1 : -1;
        m_isInTag = m_matched < declaration.size();
        if (!m_isInTag && !allowsEntities)
            refusal = Text::tr("It declares entities.");
    } else if (m_openQuote != 0) {
        m_openQuote = c == m_openQuote ? '\0' : m_openQuote;
    } else if (c == '"' || c == '\'') {
        m_openQuote = c;
    } else if (c == '=' && ++m_attributes > maxXmlAttributes) {
        refusal = Text::tr("An element has more than %1 attributes.").arg(maxXmlAttributes);
    }
}

XmlReader::XmlReader(ByteSource source)
    : m_guard(std::make_unique<Guard>(std::move(source))), m_xml(m_guard.get())
{
    m_xml.setNamespaceProcessing(false);
}

XmlReader::XmlReader(QStringView text) : XmlReader(utf8Of(withoutDeclaration(text)))
{
    m_linesSkipped = countLineEnds(QStringView(text.begin(), withoutDeclaration(text).begin()));
    m_guard->allowsEntities = true;
    if (const QStringView body = withoutDeclaration(text);
        fromFirstTag(body).startsWith(u"<!DOCTYPE") && !declaresOnlyPlainEntities(body))
        m_guard->refusal = Text::tr("It declares entities that are not short, plain text.");
    // Qt's limit applies to each reference separately, and a file may have millions of them.
    const qsizetype share = maxCharactersFromEntities / (text.count(u'&') + 1);
    m_xml.setEntityExpansionLimit(
        static_cast<int>(std::clamp<qsizetype>(share, 1, m_xml.entityExpansionLimit())));
    static UndeclaredEntities resolver;
    m_xml.setEntityResolver(&resolver);
}

XmlReader::~XmlReader() = default;

QString XmlReader::rootOf(QStringView text)
{
    // This does not parse, so that XML which exceeds a limit is still recognised and gets the right error.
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
    if (token == QXmlStreamReader::StartElement && ++m_depth > maxXmlDepth)
        m_xml.raiseError(Text::tr("Its elements are nested more than %1 deep.").arg(maxXmlDepth));
    // Default attributes are copied to every element, so a small file could take very long.
    if (token == QXmlStreamReader::DTD && m_xml.text().contains(u"<!ATTLIST"))
        m_xml.raiseError(Text::tr("It declares attributes of its own."));
    return m_xml.hasError() || token == QXmlStreamReader::EndDocument ? QXmlStreamReader::Invalid : token;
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

QStringView XmlReader::endedName() const
{
    return withoutPrefix(m_xml.qualifiedName());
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
    if (!m_guard->refusal.isEmpty())
        return Problem{Text::tr("exceeds a limit: %1").arg(m_guard->refusal)};
    if (!m_xml.hasError())
        return std::nullopt;
    return Problem{
        Text::tr("is broken at line %1: %2").arg(formatCount(line()), excerpt(m_xml.errorString()))};
}

QStringView fromFirstTag(QStringView text)
{
    while (true) {
        text = trimInvisible(text);
        const bool isComment = text.startsWith(u"<!--");
        const QStringView closing = isComment ? QStringView(u"-->") : QStringView(u"?>");
        const qsizetype end =
            isComment || text.startsWith(u"<?") ? text.indexOf(closing, isComment ? 4 : 2) : -1;
        if (end < 0)
            return text;
        text = text.sliced(end + closing.size());
    }
}

} // namespace batchfetch
