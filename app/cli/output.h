#pragma once

#include "command_line.h"
#include "report/row_format.h"

#include <QFile>

#include <map>

namespace batchfetch::cli {

Fallible<RowFormat> chooseRowFormat(const CommandLine &command, const UrlList &list);

/// Takes rows in any order and writes them in input order. A row that has to wait is kept only as its bytes.
class Output {
public:
    explicit Output(RowFormat format) : m_format(std::move(format)), m_ready(m_format.head) {}

    /// Empties the file. With no path it writes to standard output.
    std::optional<Problem> open(const QString &path);
    void add(const ReportRow &row);
    [[nodiscard]] bool hasRowsToFlush() const { return !m_ready.isEmpty(); }
    /// Writes every row whose predecessors have all come.
    std::optional<Problem> flush();

private:
    [[nodiscard]] Problem failure() const;

    RowFormat m_format;
    QFile m_file;
    QByteArray m_ready;
    std::map<qsizetype, std::string> m_early;
    qsizetype m_next = 0;
};

} // namespace batchfetch::cli
