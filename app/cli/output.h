#pragma once

#include "command_line.h"
#include "export/output_file.h"
#include "system/serial_queue.h"

#include <batchfetch/batch_fetcher.h>

#include <QBuffer>

namespace batchfetch::cli {

/// Writes the report to a file or to standard output. Rows are buffered and written in groups.
class Output : public QObject {
public:
    /// `command` must outlive this object.
    explicit Output(const CommandLine &command) : m_command(command) {}

    /// Call this first. It fails for an unknown column, and does not touch the file.
    std::optional<Problem> prepare(ReportLayout layout);
    [[nodiscard]] bool shows(ColumnId id) const;
    [[nodiscard]] RowParts neededParts() const { return m_writer->neededParts(); }
    /// Opens the file. An existing file is replaced only by finish().
    std::optional<Problem> open();
    /// Writes the heading row. Until then, prepare() may be called again.
    std::optional<Problem> begin();
    /// Adds a row to the buffer.
    void add(const Row &row);
    [[nodiscard]] bool isFull() const { return m_buffer.size() >= qint64{256} * 1024; }

    /// Writes the buffer. This blocks while a pipe is full.
    std::optional<Problem> flush();
    /// Calls flush() on another thread if one can be started, so that rows are saved and signals are handled
    /// meanwhile. Do not use this object until `done` is called.
    void flushInBackground(std::function<void(const std::optional<Problem> &)> done);
    /// See Writer for these two.
    void setRun(const RunInfo &run) { m_writer->setRun(run); }
    [[nodiscard]] QString notice() const { return m_writer->notice(); }
    std::optional<Problem> finish();
    /// Removes the temporary file. Call this instead of finish() if the process exits without destructors.
    void discard() { m_file.discard(); }

private:
    /// Returns the device that the writer writes to.
    QIODevice &device();
    [[nodiscard]] Problem failure(const QString &reason) const;

    QBuffer m_buffer;
    bool m_isWriterOk = true;
    std::unique_ptr<Writer> m_writer;
    const CommandLine &m_command;
    const QString m_path = m_command.output;
    const Format m_format = *m_command.report.format;
    /// It stays closed if the report goes to standard output.
    OutputFile m_file{m_path};
    SerialQueue m_background{QStringLiteral("BatchFetch output"), SerialQueue::optionalThread};
};

/// Writes notices, errors and, on a terminal, a progress bar to standard error.
class StatusLine {
public:
    explicit StatusLine(bool quiet);

    void notice(const QString &text);
    /// Errors are shown even with --quiet.
    void error(const QString &text);
    void showProgress(const Progress &progress, const QString &words);
    /// Erases the progress bar. Call this before anything else is written to the terminal.
    void clear();

private:
    bool m_quiet;
    bool m_drawsBar;
    bool m_barShown = false;
};

} // namespace batchfetch::cli
