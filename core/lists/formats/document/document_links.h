#pragma once

#include "base/url/web_url.h"
#include "lists/url_list.h"

namespace batchfetch {

/// Collects the links of a document as rows, and counts the URLs that are skipped. A `line` is the line, page
/// or slide from 1, or 0 if the document has none of those.
class DocumentLinks {
public:
    /// The URL that relative links are resolved against.
    struct Base {
        std::optional<WebUrl> url;
        /// Is true if it has the origin of the user's base URL. Rows under that origin are shown as paths.
        bool hasUsersOrigin = false;
    };

    explicit DocumentLinks(const ListOptions &options);

    [[nodiscard]] const Base &usersBase() const { return m_usersBase; }
    /// Returns the base that applies after <base> or xml:base declares `reference`, which may be empty.
    Base rebased(const Base &outer, QStringView reference);
    void addLink(QStringView reference, const Base &base, int line);
    void addLink(QStringView reference, int line) { addLink(reference, m_usersBase, line); }
    /// Like addLink(), for a PDF or an office document, whose readers take www.example.com for a host.
    void addTypedLink(QStringView reference, const Base &base, int line);
    /// Adds a URL that appears in the text of a web page. It is dropped if a link has the same target.
    void addMention(const ListRow &row);
    /// Adds each word of the text that starts with http://, https:// or www.
    void addUrlsInProse(QStringView text, int line);
    /// Counts the URLs in a piece of code.
    void skipCode(QStringView code);
    /// Counts URLs that are not links.
    void skipUrls(qsizetype count) { m_list.skipped.notLinks += count; }
    /// Keeps finish() from counting the URLs in a part of the document.
    void ignoreUrlsIn(QStringView text);
    /// Tells finish() that a target which is added again stands in the document only once.
    void noteReuseOf(QStringView reference);

    /// Returns true once a size limit is exceeded. The caller can then stop, because finish() will fail.
    [[nodiscard]] bool isOverLimit() const;
    /// Returns the list. The URLs in `document` that this object has not been given are counted as skipped.
    Fallible<UrlList> finish(QStringView document = {});

private:
    void append(const ListRow &row);

    Base m_usersBase;
    bool m_isInFolder;
    UrlList m_list;
    std::vector<bool> m_isMention;
    qsizetype m_links = 0;
    qsizetype m_characters = 0;
    qsizetype m_urlsSeen = 0;
};

/// Joins the runs of a paragraph, since a change of formatting may split a URL anywhere.
class ParagraphText {
public:
    /// `links` must outlive this object.
    explicit ParagraphText(DocumentLinks &links) : m_links(links) {}

    /// Adds a row, unless this continues the link before it.
    void addLink(const QString &target);
    /// `link` is the target of the link that the text is part of, if any.
    void addText(QStringView text, const QString &link);
    void endParagraph();

    /// The slide that rows are on, or 0.
    int slide = 0;

private:
    DocumentLinks &m_links;
    QString m_text;
    QString m_linkOfText;
};

/// Adds the links and embedded resources of `html`, and the URLs in its text. It starts on line `firstLine`.
std::optional<Problem> addLinksOfHtml(QStringView html, int firstLine, const DocumentLinks::Base &base,
                                      DocumentLinks &links);

} // namespace batchfetch
