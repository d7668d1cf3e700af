#pragma once

#include <batchfetch/fetch_result.h>

#include <QStringDecoder>

#include <memory>
#include <optional>

namespace batchfetch {

/// Which kind of markup a body is. XHTML is both.
struct BodyType {
    static constexpr qsizetype sniffedBytes = 1024;

    /// Without a Content-Type, a browser decides by the first `sniffedBytes` of the body.
    static BodyType of(const FetchResult &response, QByteArrayView start = {});

    bool isHtml = false;
    bool isXml = false;
};

/// Decodes a body piece by piece. Like a browser, it takes the encoding from the byte order mark, then the
/// Content-Type header, then a <meta>, and otherwise uses UTF-8.
class PageDecoder {
public:
    PageDecoder(const QString &contentType, bool isHtml);
    ~PageDecoder();
    Q_DISABLE_COPY_MOVE(PageDecoder)

    /// The first bytes are held back until the encoding is known, or until `isLast`.
    QString decode(QByteArrayView bytes, bool isLast);

    /// Returns the encoding in a file's XML declaration or <meta>. It is empty if there is no known one.
    static QByteArray declaredEncoding(QByteArrayView file);

private:
    class MetaSearch;

    QByteArray m_encoding;
    std::unique_ptr<MetaSearch> m_meta;
    QByteArray m_start;
    std::optional<QStringDecoder> m_decoder;
};

/// Returns FetchResult::body, decoded in the same way as for the checks.
QString textOfBody(const FetchResult &response);

} // namespace batchfetch
