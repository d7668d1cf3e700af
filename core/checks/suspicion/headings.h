#pragma once

#include "checks/page/page_reader.h"

namespace batchfetch {

/// A page with so little text says one thing only.
inline constexpr qsizetype shortPageLength = 1500;

/// A page's title and first heading, taken apart so that a phrase can be told from the site's name and from a
/// page about that phrase.
class Headings {
public:
    /// `path` is the page's own.
    Headings(const Page &page, const QString &path);

    /// "The title says “…”", if either says only a phrase of the sections for `cause`.
    [[nodiscard]] QString evidenceOf(const QString &cause) const;
    [[nodiscard]] bool isAboutSomething() const;

private:
    struct Heading {
        explicit Heading(const QString &written);

        QString text;
        /// As plainWords().
        QString words;
        QStringList parts;
    };
    struct Said {
        QString phrase;
        bool isVague = false;
    };

    [[nodiscard]] std::optional<Said> saidBy(const Heading &heading, const QString &cause) const;
    [[nodiscard]] bool isNamedByPath(const QString &phrase) const;

    Heading m_title;
    Heading m_first;
    QStringList m_segments;
    qsizetype m_textLength;
};

} // namespace batchfetch
