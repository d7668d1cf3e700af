#pragma once

#include "checks/page/page_reader.h"

#include <QRegularExpression>

namespace batchfetch {

/// One section of phrases.txt. It is thread-safe.
class Phrases {
public:
    /// A section that the file lacks matches nothing.
    static const Phrases &named(const QString &section);
    /// Returns a message for each section that is not a valid regular expression.
    static QStringList errors();

    /// Returns the first match, or an empty string. For a heading section, pass the result of plainWords().
    [[nodiscard]] QString findIn(const QString &text) const;
    [[nodiscard]] bool areIn(const QString &text) const { return !findIn(text).isEmpty(); }

private:
    static const QHash<QString, Phrases> &all();

    std::optional<QRegularExpression> m_expression;
};

/// Normalises a heading as described at the top of phrases.txt.
QString plainWords(QString heading);

/// A page with less text than this is assumed to carry a single message.
inline constexpr qsizetype shortPageLength = 1500;

/// Splits a page's title and first heading into parts, to distinguish an error phrase from the site's name
/// and from an article about that phrase.
class Headings {
public:
    Headings(const Page &page, const QString &path);

    /// Returns a sentence that quotes the title or the heading if it is just a phrase for `cause`.
    [[nodiscard]] QString evidenceOf(const QString &cause) const;
    [[nodiscard]] bool isAboutTopic() const;

private:
    struct Heading {
        explicit Heading(const QString &written);

        QString text;
        /// The result of plainWords().
        QString words;
        QStringList parts;
    };
    struct Match {
        QString phrase;
        bool isVague = false;
    };

    [[nodiscard]] std::optional<Match> findPhrase(const Heading &heading, const QString &cause) const;
    [[nodiscard]] bool isNamedByPath(const QString &phrase) const;

    Heading m_title;
    Heading m_first;
    QStringList m_segments;
    qsizetype m_textLength;
};

} // namespace batchfetch
