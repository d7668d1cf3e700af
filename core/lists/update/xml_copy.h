#pragma once

#include "lists/office/workbook.h"

#include <QXmlStreamWriter>

namespace batchfetch {

/// An XML token that can be changed before it is written again. Namespace prefixes are preserved.
struct XmlToken {
    QXmlStreamReader::TokenType type = QXmlStreamReader::Invalid;
    QString name{};
    QXmlStreamAttributes attributes{};
    QString text{};

    [[nodiscard]] QString prefix() const { return name.first(name.indexOf(u':') + 1); }
    [[nodiscard]] QStringView localName() const { return QStringView(name).sliced(name.indexOf(u':') + 1); }
    [[nodiscard]] bool opens(QStringView local) const
    {
        return type == QXmlStreamReader::StartElement && localName() == local;
    }
    [[nodiscard]] bool closes(QStringView local) const
    {
        return type == QXmlStreamReader::EndElement && localName() == local;
    }
    /// Returns the start of an element in the same namespace.
    [[nodiscard]] XmlToken sibling(const char *local) const
    {
        return {QXmlStreamReader::StartElement, prefix() + QLatin1String(local)};
    }
    [[nodiscard]] QString value(const char *attribute) const
    {
        return attributes.value(QLatin1String(attribute)).toString();
    }
    void remove(const char *attribute)
    {
        attributes.removeIf(
            [&](const auto &each) { return each.qualifiedName() == QLatin1String(attribute); });
    }
    void set(const char *attribute, const QString &value)
    {
        remove(attribute);
        attributes.append(QLatin1String(attribute), value);
    }
};

/// Reads an XML part token by token, and collects the tokens that are written back.
class XmlCopy {
public:
    explicit XmlCopy(const QByteArray &xml) : m_reader(xml)
    {
        m_reader.setNamespaceProcessing(false);
        m_writer.writeStartDocument(QStringLiteral("1.0"), true);
    }

    /// Returns std::nullopt at the end or after an error.
    std::optional<XmlToken> read()
    {
        if (m_reader.readNext() == QXmlStreamReader::EndDocument || m_reader.hasError())
            return std::nullopt;
        return XmlToken{m_reader.tokenType(), m_reader.qualifiedName().toString(), m_reader.attributes(),
                        m_reader.text().toString()};
    }
    void write(const XmlToken &token)
    {
        if (token.type == QXmlStreamReader::StartElement) {
            m_writer.writeStartElement(token.name);
            for (const QXmlStreamAttribute &each : token.attributes)
                m_writer.writeAttribute(each.qualifiedName().toString(), each.value().toString());
        } else if (token.type == QXmlStreamReader::EndElement) {
            m_writer.writeEndElement();
        } else if (token.type == QXmlStreamReader::Characters) {
            m_writer.writeCharacters(token.text);
        }
    }
    /// Writes a whole element, with the token's text as its content.
    void writeElement(const XmlToken &element)
    {
        write(element);
        m_writer.writeCharacters(element.text);
        m_writer.writeEndElement();
    }
    /// Writes a whole cell that has `text` as a string of its own.
    void writeTextCell(XmlToken cell, const QString &text)
    {
        cell.set("t", QStringLiteral("inlineStr"));
        XmlToken inner = cell.sibling("t");
        inner.set("xml:space", QStringLiteral("preserve"));
        inner.text = escapedCellText(text);
        write(cell);
        write(cell.sibling("is"));
        writeElement(inner);
        m_writer.writeEndElement();
        m_writer.writeEndElement();
    }
    /// Returns the rest of the element that has just been opened, including its end.
    QList<XmlToken> readContent()
    {
        QList<XmlToken> content;
        for (int depth = 1; depth > 0;) {
            const XmlToken &token =
                content.emplaceBack(read().value_or(XmlToken{QXmlStreamReader::EndElement}));
            depth += token.type == QXmlStreamReader::StartElement ? 1 : 0;
            depth -= token.type == QXmlStreamReader::EndElement ? 1 : 0;
        }
        return content;
    }
    void writeAll(const QList<XmlToken> &tokens)
    {
        for (const XmlToken &token : tokens)
            write(token);
    }
    [[nodiscard]] Fallible<QByteArray> result() const
    {
        return m_reader.hasError() || m_writer.hasError() ? Fallible<QByteArray>(damagedOfficeFile())
                                                          : m_written;
    }

private:
    QXmlStreamReader m_reader;
    QByteArray m_written;
    QXmlStreamWriter m_writer{&m_written};
};

/// Returns a part of the package after `change` has seen each token. That may alter the token, and write more
/// before it.
inline Fallible<QByteArray> changedPart(Package &package, const QString &part,
                                        const std::function<void(XmlToken &, XmlCopy &)> &change)
{
    const auto bytes = package.bytesOf(part);
    if (!bytes)
        return bytes.problem();
    XmlCopy xml(*bytes);
    while (auto token = xml.read()) {
        change(*token, xml);
        xml.write(*token);
    }
    return xml.result();
}

/// Returns a copy of the zip file with these parts replaced, unless one of them has failed.
inline Fallible<QByteArray> withChangedParts(const Package &package,
                                             const QHash<QString, Fallible<QByteArray>> &parts)
{
    QHash<QString, QByteArray> contents;
    for (const auto &[name, content] : parts.asKeyValueRange()) {
        if (!content)
            return content.problem();
        contents.insert(name, *content);
    }
    return package.withParts(contents);
}

/// Updates `place` if the token opens a row or a cell.
inline void followPosition(const XmlToken &token, CellPosition &place)
{
    if (token.opens(u"row"))
        place = parseCellReference(token.value("r"), {place.row + 1, -1});
    else if (token.opens(u"c"))
        place = parseCellReference(token.value("r"), {place.row, place.column + 1});
}

} // namespace batchfetch
