#pragma once

#include "export/xlsx_file.h"
#include "runs/summary/summary.h"

namespace batchfetch {

/// A workbook with the sheets Results and Summary. The device gets nothing until finish().
class XlsxWriter : public Writer {
public:
    /// Only results have a summary: a dry run has no verdicts to count.
    XlsxWriter(QIODevice &device, QList<Column> columns, bool hasSummary)
        : Writer(device, std::move(columns)), m_hasSummary(hasSummary)
    {
    }

    bool begin() override;
    bool add(const Row &row) override;
    bool finish() override;
    [[nodiscard]] QString ownFailure() const override { return m_file.failure(); }

private:
    void writeSummary();

    bool m_hasSummary;
    XlsxFile m_file;
    XlsxFile::Sheet m_results{m_file, QStringLiteral("Results")};
    Tally m_tally;
    HostNumbers m_hosts;
    SummaryBuilder m_summary;
};

} // namespace batchfetch
