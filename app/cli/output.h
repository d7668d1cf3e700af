#pragma once

#include <run/export.h>

#include <QBuffer>
#include <QFile>

namespace batchfetch::cli {

/// The report, on its way to a file or to standard output. Rows are gathered, and written a group at a time.
class Output {
public:
    /// Refuses a column that there is not, and touches no file yet.
    std::optional<Problem> prepare(const UrlList &list, const ExportOptions &options);
    /// Empties the file, and starts the report. With no path it goes to standard output.
    std::optional<Problem> open(const QString &path);
    /// Writes the rows that `next` gives, until it gives none.
    std::optional<Problem> write(const std::function<std::optional<Row>()> &next);
    std::optional<Problem> finish();

private:
    /// `gathered` is what the writer said.
    std::optional<Problem> flush(bool gathered);
    [[nodiscard]] Problem failure(const QString &reason) const;

    QBuffer m_gathered;
    std::unique_ptr<Writer> m_writer;
    QFile m_file; // not open for standard output
};

} // namespace batchfetch::cli
