#pragma once

#include <run/tally.h>

#include "export/xlsx_file.h"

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
        void add(Verdict verdict);

        std::array<qint32, allVerdicts.size()> byVerdict{};
        qint32 rows = 0;
        qint32 toFix = 0;
    };

    void writeGroups(XlsxFile::Sheet &sheet, const QString &heading, const QHash<QString, Group> &groups,
                     const QHash<QString, QString> &examples) const;

    Group m_all;
    QHash<QString, Group> m_byCause;
    QHash<QString, QString> m_exampleOfCause;
    QHash<QString, Group> m_byHost;
};

} // namespace batchfetch
