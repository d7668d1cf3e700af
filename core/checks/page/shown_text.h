#pragma once

#include <QStringList>

namespace batchfetch {

/// Text as it is compared: in one case, with single spaces, straight quotes, composed accents and no
/// invisible characters.
QString folded(QStringView text);

/// Takes in the text that a page shows, looks for phrases in it, and keeps only its start.
class ShownText {
public:
    /// `kept` is in characters.
    ShownText(const QStringList &sought, qsizetype kept);

    void add(QStringView text);
    /// Call it once, after the last add(). Returns those of `sought` that were there.
    QStringList finish();

    /// Both are of the folded text, and complete after finish().
    [[nodiscard]] const QString &start() const { return m_start; }
    [[nodiscard]] qsizetype length() const { return m_length; }

private:
    void search();

    /// As given, and folded.
    QList<std::pair<QString, QString>> m_sought;
    QStringList m_found;
    qsizetype m_kept;
    qsizetype m_overlap = 1;
    /// Its first `m_searched` characters are left from the search before.
    QString m_window;
    qsizetype m_searched = 0;
    QString m_start;
    qsizetype m_length = 0;
};

} // namespace batchfetch
