#pragma once

#include "base/url/web_url.h"
#include "lists/url_list.h"

namespace batchfetch {

/// Collects the links of a document as rows, and counts those that are skipped.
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
    /// Adds a URL that appears in plain text. It is dropped if a link has the same target.
    void addMention(const ListRow &row);

    /// Returns true once a size limit is exceeded. The caller can then stop, because finish() will fail.
    [[nodiscard]] bool isOverLimit() const;
    /// Returns the list, with a notice that counts the URLs in `document` that were not added.
    Fallible<UrlList> finish(QStringView document);

private:
    Base m_usersBase;
    UrlList m_list;
    std::vector<bool> m_isMention;
    qsizetype m_links = 0;
    qsizetype m_characters = 0;
    qsizetype m_urlsSeen = 0;
    qsizetype m_relative = 0;
    qsizetype m_nonWeb = 0;
};

/// Adds the links and embedded resources of `html`, and the URLs in its text. It starts on line `firstLine`.
std::optional<Problem> addLinksOfHtml(QStringView html, int firstLine, const DocumentLinks::Base &base,
                                      DocumentLinks &links);

} // namespace batchfetch
