#pragma once

#include <QStringDecoder>

#include <memory>
#include <optional>

namespace batchfetch {

/// Turns a body into text piece by piece, in the encoding that a browser would choose: that of its byte order
/// mark, else of its header, else of its <meta>, else UTF-8.
class PageDecoder {
public:
    PageDecoder(const QString &contentType, bool isHtml);
    ~PageDecoder();
    Q_DISABLE_COPY_MOVE(PageDecoder)

    /// The first bytes are held back until the encoding is known, or until `isLast`.
    QString decode(QByteArrayView bytes, bool isLast);

    /// The encoding that a file of XML or HTML names in its declaration or its <meta>. Empty if it names none
    /// that is known.
    static QByteArray declaredEncoding(QByteArrayView file);

private:
    class MetaSearch;

    QByteArray m_encoding;
    std::unique_ptr<MetaSearch> m_meta;
    QByteArray m_start;
    std::optional<QStringDecoder> m_decoder;
};

} // namespace batchfetch
