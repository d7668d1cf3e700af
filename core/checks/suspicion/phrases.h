#pragma once

#include "checks/page/page_reader.h"

#include <QRegularExpression>

namespace batchfetch {

/// One section of phrases.txt. Safe in any thread.
class Phrases {
public:
    /// A section that the file lacks matches nothing.
    static const Phrases &named(const QString &section);
    /// For a test of the file: what is wrong with each section that cannot be read.
    static QStringList faults();

    /// The first match, or nothing. A section of headings takes plainWords().
    [[nodiscard]] QString findIn(const QString &text) const;
    [[nodiscard]] bool areIn(const QString &text) const { return !findIn(text).isEmpty(); }

private:
    static const QHash<QString, Phrases> &all();

    std::optional<QRegularExpression> m_expression;
};

/// A heading as phrases.txt describes it.
QString plainWords(QString heading);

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
