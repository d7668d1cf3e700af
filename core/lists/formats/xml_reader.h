#pragma once

#include "base/text.h"

#include <batchfetch/problem.h>

#include <QXmlStreamReader>

#include <functional>
#include <memory>
#include <optional>

namespace batchfetch {

/// Reads up to `maxSize` bytes into `data`. Returns their number, 0 at the end, or -1 after an error.
using ByteSource = std::function<qint64(char *data, qint64 maxSize)>;

/// Wraps QXmlStreamReader with limits on nesting, attributes and entities, so that time and memory stay
/// linear. Names are given without their prefix, and namespaces need not be declared.
class XmlReader {
public:
    /// Reads decoded text, ignoring its declared encoding. It may declare plain-text entities, and must
    /// outlive the reader.
    explicit XmlReader(QStringView text);
    /// Reads a stream of bytes, which must not declare entities.
    explicit XmlReader(ByteSource source);
    ~XmlReader();
    Q_DISABLE_COPY_MOVE(XmlReader)

    /// Returns the name of the root element in lower case, or an empty string if the text is not XML.
    static QString rootOf(QStringView text);

    /// Moves to the next token of any kind. Returns Invalid at the end or after an error.
    QXmlStreamReader::TokenType next();
    /// Moves to the next child of the current element. Returns false at the element's end or after an error.
    bool nextElement() { return nextElementBelow(m_depth); }
    /// Moves to the next element that is deeper than `outer`, at any depth.
    bool nextElementBelow(int outer);
    /// Moves to the end of the current element.
    void skip();
    /// Like skip(), but returns all text inside the element. The result is valid until the next call.
    const QString &readText();
    /// Like skip(), but returns the element's content as markup.
    QString readMarkup();

    [[nodiscard]] QStringView name() const { return m_name; }
    [[nodiscard]] QStringView prefix() const { return m_xml.qualifiedName().chopped(m_name.size()); }
    /// The name of the element that next() has just left.
    [[nodiscard]] QStringView endedName() const;
    /// The characters or the comment that next() has just read.
    [[nodiscard]] QStringView text() const { return m_xml.text(); }
    /// Compares the element's name, ignoring case.
    [[nodiscard]] bool is(QStringView wanted) const
    {
        return name().compare(wanted, Qt::CaseInsensitive) == 0;
    }
    /// Returns an empty view if the attribute is absent. The view is valid until the reader moves.
    [[nodiscard]] QStringView attribute(QStringView wanted) const;
    [[nodiscard]] QXmlStreamAttributes attributes() const { return m_xml.attributes(); }
    /// The root element has depth 1.
    [[nodiscard]] int depth() const { return m_depth; }
    [[nodiscard]] int line() const { return m_linesSkipped + static_cast<int>(m_xml.lineNumber()); }

    /// Reads to the end and returns any error. Its message continues a sentence such as "The sitemap's XML ".
    std::optional<Problem> finish();

private:
    class Guard;

    std::unique_ptr<Guard> m_guard;
    QXmlStreamReader m_xml;
    QStringView m_name;
    QString m_text;
    int m_depth = 0;
    int m_linesSkipped = 0;
};

/// Skips the XML declaration, comments and processing instructions at the start of the text.
QStringView fromFirstTag(QStringView text);

} // namespace batchfetch
