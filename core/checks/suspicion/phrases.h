#pragma once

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

} // namespace batchfetch
