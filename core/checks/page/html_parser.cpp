#include "checks/page/html_parser.h"

#include <algorithm>
#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>

namespace batchfetch {
namespace {

// Before 2.14, libxml2 compares each attribute with all earlier ones, and each end tag with every open
// element. These limits bound the work per byte, so the result never depends on a timer.
constexpr int maxAttributes = 500;
constexpr std::size_t maxBytesOfNames = 20'000;
constexpr int maxOpenElements = 128;

// Unlike browsers, libxml2 ignores everything after </html>. This wrapper element is never closed.
constexpr std::string_view outermostTag = "<batchfetch-page>";

std::string_view viewOf(const xmlChar *text)
{
    return text ? reinterpret_cast<const char *>(text) : "";
}

QString textOf(std::string_view utf8)
{
    // Browsers interpret a reference such as &#146; as Windows-1252.
    constexpr QStringView windows1252 = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
    QString text = QString::fromUtf8(utf8.data(), std::ssize(utf8));
    if (text.size() < std::ssize(utf8)) {
        for (QChar &c : text) {
            if (c.unicode() >= 0x80 && c.unicode() < 0xa0)
                c = windows1252[c.unicode() - 0x80];
        }
    }
    return text;
}

/// Returns the position of the first of `tags`, ignoring case, or the size of `text`.
qsizetype findTag(QByteArrayView text, std::initializer_list<QByteArrayView> tags)
{
    for (qsizetype at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
        for (const QByteArrayView tag : tags) {
            if (text.size() - at >= tag.size() && (text[at + 1] | ' ') == tag[1] &&
                qstrnicmp(text.data() + at, tag.data(), tag.size()) == 0)
                return at;
        }
    }
    return text.size();
}

} // namespace

struct HtmlParser::Sax {
    explicit Sax(HtmlParser &owner);
    ~Sax() { htmlFreeParserCtxt(context); }
    Q_DISABLE_COPY_MOVE(Sax)

    /// If too many elements are open, removes one from the middle of the stack and returns its name.
    [[nodiscard]] std::string_view flatten() const;

    htmlParserCtxtPtr context = nullptr;
};

HtmlParser::Sax::Sax(HtmlParser &owner)
{
    [[maybe_unused]] static const bool isReady = (xmlInitParser(), true);
    htmlSAXHandler handler{};
    handler.initialized = XML_SAX2_MAGIC;
    handler.startElement = [](void *parser, const xmlChar *name, const xmlChar **attributes) {
        static_cast<HtmlParser *>(parser)->onOpen(viewOf(name), attributes);
    };
    handler.endElement = [](void *parser, const xmlChar *name) {
        static_cast<HtmlParser *>(parser)->onClose(viewOf(name));
    };
    handler.characters = [](void *parser, const xmlChar *text, int size) {
        static_cast<HtmlParser *>(parser)->onText(
            {reinterpret_cast<const char *>(text), static_cast<std::size_t>(size)});
    };
    handler.ignorableWhitespace = handler.characters;
    handler.cdataBlock = [](void * /*parser*/, const xmlChar * /*script*/, int /*size*/) {};
    // The parameter is auto because it is a pointer to const from libxml2 2.12 on.
    handler.serror = [](void *parser, auto *error) {
        if (error->code == XML_ERR_NAME_REQUIRED || error->code == XML_ERR_ATTRIBUTE_REDEFINED ||
            error->code == XML_ERR_NO_MEMORY)
            static_cast<HtmlParser *>(parser)->onErrorInTag();
    };
    context = htmlCreatePushParserCtxt(&handler, &owner, nullptr, 0, nullptr, XML_CHAR_ENCODING_UTF8);
    Q_CHECK_PTR(context);
    htmlCtxtUseOptions(context, HTML_PARSE_NONET | HTML_PARSE_RECOVER | HTML_PARSE_NOIMPLIED |
                                    HTML_PARSE_IGNORE_ENC | int{XML_PARSE_HUGE});
    QT_IGNORE_DEPRECATIONS(xmlDictSetLimit(context->dict, maxBytesOfNames);)
}

// libxml2 has no API for this, so it uses deprecated fields.
QT_WARNING_PUSH
QT_WARNING_DISABLE_DEPRECATED
std::string_view HtmlParser::Sax::flatten() const
{
    if (context->nameNr <= maxOpenElements)
        return {};
    const xmlChar **middle = context->nameTab + maxOpenElements / 2;
    const std::string_view name = viewOf(*middle);
    std::copy(middle + 1, context->nameTab + context->nameNr, middle);
    --context->nameNr;
    return name;
}
QT_WARNING_POP

QString HtmlParser::Attributes::operator[](std::string_view name) const
{
    for (const xmlChar **pair = m_pairs; pair && *pair; pair += 2) {
        if (viewOf(pair[0]) == name)
            return textOf(viewOf(pair[1]));
    }
    return {};
}

HtmlParser::HtmlParser(Listener &listener) : m_listener(listener), m_sax(std::make_unique<Sax>(*this))
{
    m_held.append(outermostTag.data(), outermostTag.size());
}

HtmlParser::~HtmlParser() = default;

void HtmlParser::feed(QByteArray utf8)
{
    if (m_hasGivenUp)
        return;
    if (utf8.contains('\0'))
        utf8.replace('\0', "");
    // libxml2 misreads a piece that ends inside "</script", "-->" or an entity.
    const qsizetype whole = utf8.lastIndexOf('>') + 1;
    m_held.append(QByteArrayView(utf8).first(whole));
    if (whole > 0)
        parseCompleteTags(std::exchange(m_held, {}));
    m_held.append(QByteArrayView(utf8).sliced(whole));
}

void HtmlParser::finish()
{
    parseCompleteTags(std::exchange(m_held, {}));
    parse({}, true);
}

int HtmlParser::line() const
{
    return xmlSAX2GetLineNumber(m_sax->context);
}

void HtmlParser::parseCompleteTags(QByteArrayView text)
{
    while (!text.isEmpty() && !m_hasGivenUp) {
        qsizetype size = 0;
        if (m_endOfPlainText.isEmpty()) {
            // The match may be inside a comment or a script, so parse up to it and let onOpen() decide.
            const qsizetype end = text.indexOf('>', findTag(text, {"<title", "<textarea"}));
            size = end < 0 ? text.size() : end + 1;
            parse(text.first(size));
        } else {
            // Before 2.14, libxml2 would find tags inside a title.
            size = findTag(text, {m_endOfPlainText});
            parse(text.first(size).toByteArray().replace('<', "&lt;"));
            if (size < text.size())
                m_endOfPlainText = {};
        }
        text = text.sliced(size);
    }
}

void HtmlParser::parse(QByteArrayView text, bool isLast)
{
    if (m_hasGivenUp)
        return;
    htmlParseChunk(m_sax->context, text.data(), static_cast<int>(text.size()), isLast ? 1 : 0);
}

void HtmlParser::onOpen(std::string_view name, const unsigned char **attributes)
{
    m_errorsInTag = 0;
    int count = 0;
    for (const xmlChar **pair = attributes; pair && *pair; pair += 2)
        ++count;
    if (count > maxAttributes)
        return giveUp();
    if (const std::string_view dropped = m_sax->flatten(); !dropped.empty())
        m_listener.close(dropped);
    if (name == "title")
        m_endOfPlainText = "</title";
    else if (name == "textarea")
        m_endOfPlainText = "</textarea";
    m_listener.open(name, Attributes(attributes));
}

void HtmlParser::onClose(std::string_view name)
{
    m_endOfPlainText = {};
    m_listener.close(name);
}

void HtmlParser::onText(std::string_view utf8)
{
    m_errorsInTag = 0; // A bare & in text raises the same error as a bad attribute name.
    m_listener.text(textOf(utf8));
}

void HtmlParser::onErrorInTag()
{
    if (++m_errorsInTag > maxAttributes)
        giveUp();
}

void HtmlParser::giveUp()
{
    if (!std::exchange(m_hasGivenUp, true))
        xmlStopParser(m_sax->context);
}

} // namespace batchfetch
