#include "checks/page/page_decoder.h"

#include "base/http.h"
#include "checks/html/html_parser.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// Maps a charset label to an encoding as the WHATWG Encoding Standard does. Unknown labels give an empty
/// name.
QByteArray encodingOfLabel(const QString &label)
{
    const auto meaning = [](const char *labels, const char *encoding) {
        return std::pair(QRegularExpression(QRegularExpression::anchoredPattern(QLatin1String(labels))),
                         encoding);
    };
    // Labels are matched without punctuation. An empty encoding means that ICU already agrees with browsers.
    static const QList meanings{
        meaning("(unicode11|unicode20)?utf8", "UTF-8"),
        meaning(
            "(us)?ascii|ansix341968|(cs)?(iso)?l(atin)?1|iso88591(1987)?|isoir100|(cp|ibm)819|xuserdefined",
            "windows-1252"),
        meaning("(cs)?(iso)?l(atin)?5|iso88599(1989)?|isoir148", "windows-1254"),
        meaning("iso885911|tis620|(dos|windows)874", "windows-874"),
        meaning("x?gbk|(cs)?gb2312(80)?|chinese|gb18030", "gb18030"),
        meaning("(cn|cs|xx)?big5(hkscs)?", "Big5-HKSCS"),
        meaning("(cs)?shiftjis|x?sjis|ms932|mskanji|windows31j", "Shift_JIS"),
        meaning("(cs)?euckr|(cs)?ksc5601(198[79])?|korean|windows949", "windows-949"),
        meaning("iso88598[ei]|visual|logical", "ISO-8859-8"),
        meaning("(cs)?koi(8r?)?", "KOI8-R"),
        meaning("utf16(le)?|(cs)?unicode|ucs2", "UTF-16LE"),
        meaning("utf16be|unicodefffe", "UTF-16BE"),
        meaning("(windows|cp)125[0-8]|iso8859([2-8]|1[03-6])|l(atin)?[23469]|(cp|ibm)?866|koi8u|x?eucjp|"
                "iso2022jp|mac(intosh)?|xmac(roman|cyrillic)|arabic|cyrillic|greek|hebrew",
                ""),
    };
    QString plain = label.left(40).toLower();
    plain.removeIf([](QChar c) { return !c.isLetterOrNumber(); });
    for (const auto &[labels, encoding] : meanings) {
        if (labels.match(plain).hasMatch()) {
            const QByteArray name = *encoding != '\0' ? QByteArray(encoding) : plain.toLatin1();
            return QStringDecoder(name.constData()).isValid() ? name : QByteArray();
        }
    }
    return {};
}

QByteArray encodingOfType(const QString &contentType)
{
    static const QRegularExpression charset(QStringLiteral(R"(charset\s*=\s*["']?([^"';,\s]+))"),
                                            QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = charset.match(contentType);
    return match.hasMatch() ? encodingOfLabel(match.captured(1)) : QByteArray();
}

QByteArray encodingOfBom(QByteArrayView start)
{
    if (start.startsWith("\xff\xfe"))
        return "UTF-16LE";
    if (start.startsWith("\xfe\xff"))
        return "UTF-16BE";
    return start.startsWith("\xef\xbb\xbf") ? "UTF-8" : "";
}

} // namespace

BodyType BodyType::of(const FetchResult &response, QByteArrayView start)
{
    if (lacksMediaType(response)) {
        static const QRegularExpression html(
            QStringLiteral(
                R"(\A(?:\xef\xbb\xbf)?\s*+<(?:!--|(?:!doctype\s+html|html|head|meta|script|iframe|h1|)"
                R"(div|font|table|a|style|title|b|body|br|p)[\s>]))"),
            QRegularExpression::CaseInsensitiveOption);
        return {
            html.match(QString::fromLatin1(start.first(std::min(start.size(), sniffedBytes)))).hasMatch()};
    }
    const QByteArray type = mediaTypeOf(response);
    return {type == "text/html" || type == "application/xhtml+xml",
            type.endsWith("/xml") || type.endsWith("+xml")};
}

/// Searches the start of a page for a <meta> charset. The markup is ASCII in every encoding that it can name.
class PageDecoder::MetaSearch : HtmlParser::Listener {
public:
    void feed(QByteArrayView bytes)
    {
        while (!bytes.isEmpty() && !isOver()) {
            const QByteArrayView piece = bytes.first(std::min(step - m_seen % step, bytes.size()));
            m_parser.feed(QString::fromLatin1(piece));
            m_seen += piece.size();
            bytes = bytes.sliced(piece.size());
        }
    }
    [[nodiscard]] bool isOver() const
    {
        return !encoding.isEmpty() || (m_isInBody && m_seen % step == 0) || m_seen >= maxBytes;
    }

    QByteArray encoding;

private:
    static constexpr qsizetype step = 1024;
    static constexpr qsizetype maxBytes = 64 * step;

    void open(const HtmlTag &tag) override
    {
        const QStringView name = tag.name();
        m_isInBody = m_isInBody || name == u"body" || name == u"div" || name == u"p";
        if (name != u"meta" || !encoding.isEmpty())
            return;
        if (const QString label = tag[u"charset"]; !label.isEmpty())
            encoding = encodingOfLabel(label);
        else if (tag[u"http-equiv"].compare(u"content-type", Qt::CaseInsensitive) == 0)
            encoding = encodingOfType(tag[u"content"]);
        // A <meta> that was readable as ASCII cannot be in UTF-16.
        if (encoding.startsWith("UTF-16"))
            encoding = "UTF-8";
    }

    HtmlParser m_parser{{this}};
    qsizetype m_seen = 0;
    bool m_isInBody = false;
};

PageDecoder::PageDecoder(const QString &contentType, bool isHtml) : m_encoding(encodingOfType(contentType))
{
    if (isHtml && m_encoding.isEmpty())
        m_meta = std::make_unique<MetaSearch>();
}

PageDecoder::~PageDecoder() = default;

QByteArray PageDecoder::declaredEncoding(QByteArrayView file)
{
    static const QRegularExpression declaration(
        QStringLiteral(R"(\A<\?xml\s[^>]*?encoding\s*=\s*["']([^"']+))"));
    const QString start = QString::fromLatin1(file.first(std::min<qsizetype>(file.size(), 1024))).trimmed();
    if (const QRegularExpressionMatch match = declaration.match(start); match.hasMatch()) {
        const QByteArray encoding = encodingOfLabel(match.captured(1));
        // A declaration that was readable as ASCII cannot be in UTF-16.
        return encoding.startsWith("UTF-16") ? QByteArray() : encoding;
    }
    // A <meta> in a sitemap or a feed is part of an entry.
    static const QRegularExpression otherRoot(QStringLiteral("<(urlset|sitemapindex|rss|feed|rdf)"),
                                              QRegularExpression::CaseInsensitiveOption);
    MetaSearch search;
    if (start.startsWith(u'<') && !otherRoot.match(start).hasMatch())
        search.feed(file);
    return search.encoding;
}

QString PageDecoder::decode(QByteArrayView bytes, bool isLast)
{
    if (m_decoder)
        return m_decoder->decode(bytes);
    m_start.append(bytes);
    if (m_meta)
        m_meta->feed(bytes);
    if (!isLast && (m_start.size() < 3 || (m_meta && !m_meta->isOver())))
        return {};
    for (const QByteArray &encoding :
         {encodingOfBom(m_start), m_meta ? m_meta->encoding : m_encoding, QByteArray("UTF-8")}) {
        if (!m_decoder && !encoding.isEmpty())
            m_decoder.emplace(encoding.constData());
    }
    m_meta.reset();
    return m_decoder->decode(std::exchange(m_start, {}));
}

QString textOfBody(const FetchResult &response)
{
    const BodyType type = BodyType::of(response, response.body);
    QByteArray contentType = response.header("content-type");
    // A charset in the header comes first, and so overrides this one.
    if (type.isXml)
        contentType += "; charset=" + PageDecoder::declaredEncoding(response.body);
    return PageDecoder(QString::fromLatin1(contentType), type.isHtml).decode(response.body, true);
}

} // namespace batchfetch
