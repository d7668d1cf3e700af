#pragma once

#include "command_line.h"
#include "export/output_file.h"
#include "system/serial_queue.h"

#include <batchfetch/batch_fetcher.h>

#include <QBuffer>

namespace batchfetch::cli {

/// The report, on its way to a file or to standard output. Rows are gathered, and written a group at a time.
class Output : public QObject {
public:
    /// The command must outlive it.
    explicit Output(const CommandLine &command) : m_command(command) {}

    /// Refuses a column that there is not, and touches no file yet.
    std::optional<Problem> prepare(ReportOutline outline);
    /// After prepare().
    [[nodiscard]] bool showsPageFacts() const;
    /// Opens the file, and gathers the heading. A file that exists is replaced only by finish().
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
    const CommandLine &m_command;
    const QString m_path = m_command.output;
    const Format m_format = *m_command.report.format;
    /// It stays closed if the report goes to standard output.
    OutputFile m_file{m_path};
    SerialQueue m_background{QStringLiteral("BatchFetch output"), SerialQueue::optionalThread};
};

/// Standard error: notices, errors and, on a terminal, a progress bar that keeps out of their way.
class StatusLine {
public:
    explicit StatusLine(bool quiet);

    void notice(const QString &text);
    /// Shown even when quiet.
    void error(const QString &text);
    void showProgress(const Progress &progress, const QString &words);
    /// Takes the bar off the screen, before something else is written there.
    void clear();

private:
    bool m_quiet;
    bool m_drawsBar;
    bool m_barShown = false;
};

} // namespace batchfetch::cli
