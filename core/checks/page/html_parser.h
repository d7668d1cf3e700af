#pragma once

#include <QString>

#include <memory>
#include <string_view>

namespace batchfetch {

/// Wraps libxml2's SAX parser for HTML. Its results do not depend on how the input is split, and no page can
/// make it slow. It builds no tree and loads no resources.
class HtmlParser {
public:
    class Attributes {
    public:
        explicit Attributes(const unsigned char **pairs) : m_pairs(pairs) {}
        /// Returns a null string if the attribute is absent.
        QString operator[](std::string_view name) const;

    private:
        const unsigned char **m_pairs;
    };
    /// Element names are in lower case. The content of scripts and styles is not reported as text.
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
    /// Returns true if parsing stopped at markup that would take too long, such as thousands of attributes.
    [[nodiscard]] bool hasGivenUp() const { return m_hasGivenUp; }
    /// Returns the line, from 1, on which the current tag ends. Call it from the listener.
    [[nodiscard]] int line() const;

private:
    struct Sax;

    void parseCompleteTags(QByteArrayView text);
    void parse(QByteArrayView text, bool isLast = false);
    void onOpen(std::string_view name, const unsigned char **attributes);
    void onClose(std::string_view name);
    void onText(std::string_view utf8);
    void onErrorInTag();
    void giveUp();

    Listener &m_listener;
    std::unique_ptr<Sax> m_sax;
    /// The input after the last >, which has not been parsed yet.
    QByteArray m_held;
    /// Inside <title> or <textarea>, whose content is plain text, this is the start of the end tag.
    QByteArrayView m_endOfPlainText;
    int m_errorsInTag = 0;
    bool m_hasGivenUp = false;
};

} // namespace batchfetch
