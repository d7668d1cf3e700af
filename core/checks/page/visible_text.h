#pragma once

#include <QStringList>

namespace batchfetch {

/// Normalises text for comparison: it folds case, collapses white space, straightens quotes, composes accents
/// and removes invisible characters.
QString normalised(QStringView text);

/// Searches a page's visible text for phrases as it arrives, and keeps only the start of the text.
class VisibleText {
public:
    /// `kept` is the number of characters to keep for start().
    VisibleText(const QStringList &phrases, qsizetype kept);

    void add(QStringView text);
    /// Call this once, after the last add(). Returns the phrases that were found.
    QStringList finish();

    /// These describe the normalised text, and are complete after finish().
    [[nodiscard]] const QString &start() const { return m_start; }
    [[nodiscard]] qsizetype length() const { return m_length; }

private:
    void search();

    /// Each phrase that is not yet found, in its original and its normalised spelling.
    QList<std::pair<QString, QString>> m_phrases;
    QStringList m_found;
    qsizetype m_kept;
    qsizetype m_overlap = 1;
    /// The first `m_searched` characters overlap with the previous search.
    QString m_window;
    qsizetype m_searched = 0;
    QString m_start;
    qsizetype m_length = 0;
};

} // namespace batchfetch
