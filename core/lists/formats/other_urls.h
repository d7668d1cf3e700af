#pragma once

#include <QStringList>

namespace batchfetch {

/// Counts the URLs in those columns of a table that are not fetched.
class OtherUrls {
public:
    void count(qsizetype column, QStringView cell);
    /// They name the columns that are full of URLs. `names` are those of the whole table.
    [[nodiscard]] QStringList notices(const QStringList &names) const;

private:
    struct Counts {
        qsizetype filledCells = 0;
        qsizetype urlCells = 0;
        qsizetype urls = 0;
    };
    QList<Counts> m_columns;
};

/// "the column “A”", or "the columns “A” and “B”".
QString namedAsColumns(const QStringList &names);

} // namespace batchfetch
