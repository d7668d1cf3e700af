#include "lists/formats/xml_guard.h"

#include "base/text.h"

#include <QRegularExpression>
#include <QStringEncoder>

namespace batchfetch {
namespace {

constexpr int mostXmlAttributes = 200;

/// Given a whole text, QXmlStreamReader would make two copies of it.
class Utf8Device : public QIODevice {
public:
    explicit Utf8Device(QStringView text) : m_rest(text) { QIODevice::open(ReadOnly); }
    [[nodiscard]] bool isSequential() const override { return true; }

protected:
    qint64 readData(char *data, qint64 most) override
    {
        const QStringView piece = m_rest.left(most / 4);
        m_rest = m_rest.sliced(piece.size());
        return m_encoder.appendToBuffer(data, piece) - data;
    }
    qint64 writeData(const char * /*data*/, qint64 /*size*/) override { return -1; }

private:
    QStringView m_rest;
    QStringEncoder m_encoder{QStringEncoder::Utf8};
};

bool declaresOnlyPlainEntities(QStringView text)
{
    // &#38; would become the & of a further reference.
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

} // namespace

XmlGuard::XmlGuard(std::unique_ptr<QIODevice> source) : m_source(std::move(source))
{
    QIODevice::open(ReadOnly);
}

XmlGuard::XmlGuard(QStringView text) : XmlGuard(std::make_unique<Utf8Device>(text))
{
    m_allowsEntities = true;
    if (fromFirstTag(text).startsWith(u"<!DOCTYPE") && !declaresOnlyPlainEntities(text))
        m_refusal = Text::tr("It declares entities that are not plain, short texts.");
}

qint64 XmlGuard::readData(char *data, qint64 most)
{
    const qint64 size = m_refusal.isEmpty() ? m_source->read(data, most) : -1;
    for (const char c : QByteArrayView(data, std::max<qint64>(0, size))) {
        if (c == '<') {
            m_isInTag = true;
            m_openQuote = 0;
            m_attributes = m_ofDeclaration = 0;
        } else if (m_isInTag && c != 0) { // which UTF-16 has between the characters
            watchTag(c);
        }
    }
    return m_refusal.isEmpty() ? size : -1;
}

void XmlGuard::watchTag(char c)
{
    constexpr QByteArrayView declaration = "!ENTITY";
    const bool isCommentOrCdata = m_ofDeclaration == 1 && c != 'E';
    if (isCommentOrCdata || (c == '>' && m_ofDeclaration < 0 && m_openQuote == 0)) {
        m_isInTag = false;
    } else if (m_ofDeclaration >= 0) {
        m_ofDeclaration = c == declaration[m_ofDeclaration] ? m_ofDeclaration + 1 : -1;
        m_isInTag = m_ofDeclaration < declaration.size();
        if (!m_isInTag && !m_allowsEntities)
            m_refusal = Text::tr("It declares entities.");
    } else if (m_openQuote != 0) {
        m_openQuote = c == m_openQuote ? '\0' : m_openQuote;
    } else if (c == '"' || c == '\'') {
        m_openQuote = c;
    } else if (c == '=' && ++m_attributes > mostXmlAttributes) {
        m_refusal = Text::tr("An element has more than %1 attributes.").arg(mostXmlAttributes);
    }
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
