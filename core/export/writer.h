#pragma once

#include "base/writing.h"
#include "export/columns.h"
#include "runs/store/run_file.h"

#include <batchfetch/export.h>

namespace batchfetch {

/// The terminal on which a table is shown.
struct Screen {
    /// The width in characters. 0 means no limit.
    int width = 0;
    bool colour = false;
};

/// What a writer has to know before the first row.
struct ReportLayout {
    static ReportLayout of(const RunRows &rows, ReportKind kind = ReportKind::Results);
    /// Lays out a list of runs. Its rows need only an index, which is their position in `runs`.
    static ReportLayout of(const QList<RunSummary> &runs);

    /// All result columns that this kind of report has.
    QList<Column> columns;
    QStringList inputNames{};
    qsizetype rows = 0;
    qsizetype longestUrl = 0;
    /// What a report calls the list, such as "links.csv" or "example.com".
    QString listName{};
    Screen screen{};
};

struct WriterSetup {
    QIODevice &device;
    /// The columns to write.
    QList<Column> columns;
    const ReportLayout &layout;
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
    /// Call this before finish(). A run's start and its comparison are not known when its output is opened.
    virtual void setRun(const RunInfo & /*run*/) {}
    [[nodiscard]] virtual bool finish() { return flushAll(m_device); }
    /// Returns the end of a sentence if the writer itself failed, and an empty string otherwise.
    [[nodiscard]] virtual QString errorMessage() const { return {}; }
    /// Returns a sentence if the format could not hold all that was written.
    [[nodiscard]] virtual QString notice() const { return {}; }
    [[nodiscard]] const QList<Column> &columns() const { return m_columns; }
    /// A writer may count verdicts even if it shows only the columns of the list.
    [[nodiscard]] RowParts neededParts() const { return std::max(RowParts::FewHeaders, partsFor(m_columns)); }

protected:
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
std::unique_ptr<Writer> makeHtmlWriter(const WriterSetup &setup);

} // namespace batchfetch
