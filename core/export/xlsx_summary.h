#pragma once

#include "export/xlsx_file.h"
#include "runs/summary/tally.h"

namespace batchfetch {

/// Counts rows by verdict, cause and host, for a workbook's second sheet.
class XlsxSummary {
public:
    void add(const RowRecord &record, const QString &message);
    void writeTo(XlsxFile &file) const;

private:
    struct Group {
        [[nodiscard]] qint32 operator[](Verdict verdict) const
        {
            return byVerdict[static_cast<std::size_t>(verdict)];
        }
        void add(Verdict verdict, const QString &message = {});

        std::array<qint32, allVerdicts.size()> byVerdict{};
        qint32 rows = 0;
        qint32 toFix = 0;
        /// The message of its first row. Hosts have none.
        QString example;
    };

    void writeGroups(XlsxFile::Sheet &sheet, const QString &heading,
                     const QHash<QString, Group> &groups) const;

    Group m_all;
    QHash<QString, Group> m_byCause;
    /// Of the rows whose cause is their status.
    QHash<QString, Group> m_byStatus;
    QHash<QString, Group> m_byHost;
};

} // namespace batchfetch
