#pragma once

#include "base/url/web_url.h"
#include "lists/url_list.h"

namespace batchfetch {

/// Gathers the links of a page or a feed as rows, and counts those that cannot be any.
class DocumentLinks {
public:
    /// What relative links are resolved against.
    struct Base {
        std::optional<WebUrl> url;
        /// It has the origin of the user's base URL, under which a row is typed as a path.
        bool isUsers = false;
    };

    explicit DocumentLinks(const ListOptions &options);

    [[nodiscard]] const Base &usersBase() const { return m_usersBase; }
    /// The base after a document has declared `reference` as its own. An empty one changes nothing.
    Base rebased(const Base &outer, QStringView reference);

    void addLink(QStringView reference, const Base &base, int line);
    /// A URL that stands in text. It is no row if a link leads there too.
    void addMention(const ListRow &row);

    /// Nothing more need be added.
    [[nodiscard]] bool isOverfull() const;
    /// Whatever other URLs `document` holds are counted in a notice.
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

} // namespace batchfetch
