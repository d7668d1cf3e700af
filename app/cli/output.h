#pragma once

#include "export/export.h"
#include "export/output_file.h"

#include <QBuffer>
#include <QThreadPool>

namespace batchfetch::cli {

/// The report, on its way to a file or to standard output. Rows are gathered, and written a group at a time.
class Output : public QObject {
public:
    /// With no path it goes to standard output.
    explicit Output(const QString &path);

    /// Refuses a column that there is not, and touches no file yet.
    std::optional<Problem> prepare(const ReportOutline &outline, const ExportOptions &options);
    /// After prepare().
    [[nodiscard]] bool showsPageFacts() const;
    /// Writes the heading. A file that exists is replaced only at finish().
    std::optional<Problem> open();
    /// Only gathers.
    void add(const Row &row);
    [[nodiscard]] bool isFull() const { return m_gathered.size() >= qint64{256} * 1024; }

    /// Writes what has been gathered. It blocks for as long as the reader does.
    std::optional<Problem> flush();
    /// The same on another thread if there is room for one, so that rows are saved and signals obeyed
    /// meanwhile. Leave the output alone until `done` is called.
    void flushInBackground(std::function<void(const std::optional<Problem> &)> done);
    std::optional<Problem> finish();
    /// In place of finish(), for a process that will run no destructors.
    void discard() { m_file.discard(); }

private:
    /// What the writer writes to.
    QIODevice &device();
    [[nodiscard]] Problem failure(const QString &reason) const;

    QBuffer m_gathered;
    bool m_gatheredAll = true;
    std::unique_ptr<Writer> m_writer;
    QString m_path;
    OutputFile m_file; // not open for standard output
    Format m_format = Format::Csv;
    std::optional<bool> m_usesThread;
    QThreadPool m_background;
};

} // namespace batchfetch::cli
