#pragma once

#include "lists/url_list.h"

#include <QHash>

class QFile;

namespace batchfetch {

/// Counts the visits of each path in access logs of the common or the combined format. Its memory grows only
/// with the number of distinct paths.
class AccessLog {
public:
    /// Whether a file with this start is such a log. It may be compressed with gzip.
    static bool startsLikeOne(const QByteArray &start);

    /// Reads the rest of a file, of which `start` has been read. `rest` is null if that was all.
    std::optional<Problem> read(QFile *rest, const QByteArray &start, const QString &name);
    void addLine(QStringView line);
    /// Returns the paths of all logs, the most visited first.
    [[nodiscard]] Fallible<UrlList> list() const;
    [[nodiscard]] const QStringList &names() const { return m_names; }

private:
    struct Visits {
        qint64 hits = 0;
        /// Where the path was first seen.
        int source = 0;
        int line = 0;
    };

    [[nodiscard]] bool isOverLimit() const;

    QHash<QByteArray, Visits> m_paths;
    QStringList m_names;
    qint64 m_line = 0;
    qint64 m_bytes = 0;
    qint64 m_otherRequests = 0;
    qint64 m_otherLines = 0;
};

} // namespace batchfetch
