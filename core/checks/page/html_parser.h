#pragma once

#include <QString>

#include <memory>
#include <string_view>

namespace batchfetch {

/// libxml2's HTML parser as SAX, fed so that neither the size of the pieces nor the shape of a page changes
/// what it finds or makes it slow. It builds no tree and loads nothing.
class HtmlParser {
public:
    class Attributes {
    public:
        explicit Attributes(const unsigned char **pairs) : m_pairs(pairs) {}
        /// Null if there is none of that name.
        QString operator[](std::string_view name) const;

    private:
        const unsigned char **m_pairs;
    };
    /// Names are in lower case. Scripts and styles have no text.
    class Listener {
    public:
        Listener() = default;
        virtual ~Listener() = default;
        Q_DISABLE_COPY_MOVE(Listener)

        virtual void open(std::string_view name, const Attributes &attributes) = 0;
        virtual void close(std::string_view /*name*/) {}
        virtual void text(QStringView /*text*/) {}
    };

    explicit HtmlParser(Listener &listener);
    ~HtmlParser();
    Q_DISABLE_COPY_MOVE(HtmlParser)

    void feed(QByteArray utf8);
    void finish();
    /// At markup that would take too long, such as a tag with thousands of attributes. The rest is not read.
    [[nodiscard]] bool hasGivenUp() const { return m_hasGivenUp; }
    /// For the listener: the line on which a tag ends, from 1.
    [[nodiscard]] int line() const;

private:
    struct Sax;

    void parseWholeTags(QByteArrayView text);
    void parse(QByteArrayView text, bool isLast = false);
    void onOpen(std::string_view name, const unsigned char **attributes);
    void onClose(std::string_view name);
    void onText(std::string_view utf8);
    void onFaultInTag();
    void giveUp();

    Listener &m_listener;
    std::unique_ptr<Sax> m_sax;
    /// What came after the last >.
    QByteArray m_held;
    /// In an element whose content is text whatever it looks like: the start of its end tag.
    QByteArrayView m_endOfPlainText;
    int m_faultsInTag = 0;
    bool m_hasGivenUp = false;
};

} // namespace batchfetch
