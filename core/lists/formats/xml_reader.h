#pragma once

#include "base/text.h"
#include "lists/formats/xml_guard.h"

#include <batchfetch/problem.h>

#include <QXmlStreamReader>

#include <memory>
#include <optional>

namespace batchfetch {

/// QXmlStreamReader, fed piece by piece and with limits on nesting and on entities, so that time and memory
/// stay linear. Names have no prefix, and namespaces need not be declared.
class XmlReader {
public:
    /// For text that has been decoded, whatever its declaration says. `text` must outlive the reader.
    explicit XmlReader(QStringView text);
    /// For an open device. No entity may be declared there.
    explicit XmlReader(std::unique_ptr<QIODevice> device);
    Q_DISABLE_COPY_MOVE(XmlReader)

    /// In lower case. Empty if the text does not start as XML.
    static QString rootOf(QStringView text);

    /// Moves to the next element within the present one. Returns false at the end of that, or at a fault.
    bool nextElement();
    /// Moves to the next element at any depth that lies deeper than `outer`.
    bool nextElementBelow(int outer);
    // These leave the reader at the end of the present element.
    void skip();
    /// With that of the elements in it. Valid until the next call.
    const QString &readText();
    /// Its content as markup.
    QString readMarkup();

    [[nodiscard]] QStringView name() const { return m_name; }
    [[nodiscard]] QStringView prefix() const;
    /// In any case.
    [[nodiscard]] bool is(QStringView wanted) const
    {
        return name().compare(wanted, Qt::CaseInsensitive) == 0;
    }
    /// Empty if there is none. Valid until the reader moves.
    [[nodiscard]] QStringView attribute(QStringView wanted) const;
    [[nodiscard]] QXmlStreamAttributes attributes() const { return m_xml.attributes(); }
    /// The root is at 1.
    [[nodiscard]] int depth() const { return m_depth; }
    [[nodiscard]] int line() const { return m_linesSkipped + static_cast<int>(m_xml.lineNumber()); }

    /// Reads to the end. A Problem is the end of a sentence such as "The sitemap's XML ".
    std::optional<Problem> finish();

private:
    /// An entity of HTML's, such as &nbsp;, stays as it was written.
    class UndeclaredEntities : public QXmlStreamEntityResolver {
        QString resolveUndeclaredEntity(const QString &name) override;
    };

    QXmlStreamReader::TokenType next();

    XmlGuard m_guard;
    UndeclaredEntities m_undeclared;
    QXmlStreamReader m_xml{&m_guard};
    QStringView m_name;
    QString m_text;
    int m_depth = 0;
    int m_linesSkipped = 0;
};

} // namespace batchfetch
