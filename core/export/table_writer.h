#pragma once

#include "export/formats.h"

namespace batchfetch {

/// Aligned columns for a person to read. Rows stream, so widths are settled beforehand; a longer cell is
/// never cut, and pushes the rest of its row along. A final message that does not fit goes on lines of its
/// own.
class TableWriter : public Writer {
public:
    TableWriter(QIODevice &device, QList<Column> columns, const ReportOutline &outline);

    bool begin() override;
    bool add(const Row &row) override;

private:
    [[nodiscard]] bool overflows(qsizetype width) const
    {
        return m_screen.width > 0 && width > m_screen.width;
    }

    Screen m_screen;
};

} // namespace batchfetch
