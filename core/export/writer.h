#pragma once

#include "base/writing.h"
#include "export/columns.h"
#include "runs/store/run_file.h"

#include <batchfetch/export.h>

namespace batchfetch {

/// What a table is shown on.
struct Screen {
    /// In characters. 0 is no limit.
    int width = 0;
    bool colour = false;
};

/// What a writer has to know before the first row.
struct ReportOutline {
    static ReportOutline of(const RunRows &rows, ReportKind kind = ReportKind::Results);
    /// Its rows need only an index, which is their place in `runs`.
    static ReportOutline of(const QList<RunSummary> &runs);

    /// Ours.
    QList<Column> columns;
    QStringList inputNames{};
    qsizetype rows = 0;
    qsizetype longestUrl = 0;
    Screen screen{};
};

struct WriterSetup {
    QIODevice &device;
    /// The columns to write.
    QList<Column> columns;
    const ReportOutline &outline;
    const ExportOptions &options;
};

/// Writes rows in one format: begin(), add() for each, then finish(). Each returns false if the device
/// failed, and its errorString() then says why. The device must outlive the writer, and be open by begin().
class Writer {
public:
    explicit Writer(const WriterSetup &setup) : m_device(setup.device), m_columns(setup.columns) {}
    virtual ~Writer() = default;
    Q_DISABLE_COPY_MOVE(Writer)

    [[nodiscard]] virtual bool begin() { return true; }
    [[nodiscard]] virtual bool add(const Row &row) = 0;
    /// Flushes a file.
    [[nodiscard]] virtual bool finish() { return flushAll(m_device); }
    /// Why it has failed, where that is no fault of the device. The end of a sentence, or empty.
    [[nodiscard]] virtual QString ownFailure() const { return {}; }
    [[nodiscard]] const QList<Column> &columns() const { return m_columns; }

protected:
    /// As UTF-8.
    [[nodiscard]] bool write(QStringView text) { return writeAll(m_device, text.toUtf8()); }
    [[nodiscard]] QIODevice &device() const { return m_device; }

private:
    QIODevice &m_device;
    QList<Column> m_columns;
};

// The table in formats.cpp has one of these for each format.
std::unique_ptr<Writer> makeTableWriter(const WriterSetup &setup);
std::unique_ptr<Writer> makeCsvWriter(const WriterSetup &setup);
std::unique_ptr<Writer> makeJsonLinesWriter(const WriterSetup &setup);
std::unique_ptr<Writer> makeJUnitWriter(const WriterSetup &setup);
std::unique_ptr<Writer> makeXlsxWriter(const WriterSetup &setup);

} // namespace batchfetch
