#include "output.h"

#include "system/streams.h"

namespace batchfetch::cli {
namespace {

void print(const QString &text)
{
    writeFully(fileno(stderr), text.toUtf8());
}

} // namespace

std::optional<Problem> Output::prepare(ReportLayout layout)
{
    layout.screen = m_command.screen;
    auto writer = makeWriter(device(), layout, m_command.report);
    if (!writer)
        return writer.problem();
    m_writer = std::move(*writer);
    return std::nullopt;
}

bool Output::shows(ColumnId id) const
{
    return std::ranges::any_of(m_writer->columns(), [&](const Column &column) { return column.id == id; });
}

std::optional<Problem> Output::open()
{
    // A new file is written directly, so that it can be read during the run. Workbooks and reports are
    // written only at the end.
    const bool streams = m_format != Format::Xlsx && m_format != Format::JUnit && m_format != Format::Html;
    if (auto problem = m_path.isEmpty()
                           ? std::nullopt
                           : m_file.open(streams ? OutputFile::IfNew::Direct : OutputFile::IfNew::Hidden))
        return failure(problem->message);
    m_buffer.open(QIODevice::WriteOnly);
    return std::nullopt;
}

std::optional<Problem> Output::begin()
{
    m_isWriterOk = m_writer->begin();
    return flush();
}

void Output::add(const Row &row)
{
    m_isWriterOk = m_isWriterOk && m_writer->add(row);
}

std::optional<Problem> Output::finish()
{
    m_isWriterOk = m_isWriterOk && m_writer->finish();
    if (auto problem = flush(); problem || m_path.isEmpty())
        return problem;
    const auto problem = m_file.commit();
    return problem ? std::optional(failure(problem->message)) : std::nullopt;
}

void Output::flushInBackground(std::function<void(const std::optional<Problem> &)> done)
{
    const auto problem = std::make_shared<std::optional<Problem>>();
    m_background.post([this, problem] { *problem = flush(); }, this,
                      [problem, done = std::move(done)] { done(*problem); });
}

std::optional<Problem> Output::flush()
{
    if (!m_isWriterOk)
        return failure(whyWriterFailed(*m_writer, device()));
    const std::error_code error =
        writeFully(m_path.isEmpty() ? fileno(stdout) : m_file.device().handle(), m_buffer.data());
    m_buffer.buffer().resize(0);
    m_buffer.seek(0);
    if (!error)
        return std::nullopt;
    const QString reason = QString::fromStdString(error.message());
    return failure(error == std::errc::no_space_on_device ? diskIsFull(reason) : reason);
}

QIODevice &Output::device()
{
    // A workbook is written all at once, and may be too large to buffer.
    return m_format == Format::Xlsx && !m_path.isEmpty() ? static_cast<QIODevice &>(m_file.device())
                                                         : m_buffer;
}

Problem Output::failure(const QString &reason) const
{
    const QString name = m_path.isEmpty() ? Text::tr("standard output") : printable(m_path);
    return {Text::tr("Cannot write to %1: %2.").arg(name, reason)};
}

StatusLine::StatusLine(bool quiet) : m_quiet(quiet), m_drawsBar(!quiet && obeysEscapes(stderr)) {}

void StatusLine::notice(const QString &text)
{
    clear();
    if (!m_quiet)
        print(text + u'\n');
}

void StatusLine::error(const QString &text)
{
    clear();
    print(QLatin1String("batchfetch-cli: ") + text + u'\n');
}

void StatusLine::showProgress(const Progress &progress, const QString &words)
{
    if (!m_drawsBar || progress.done == progress.total)
        return;
    constexpr qsizetype barWidth = 16;
    const QString bar =
        QString(progress.done * barWidth / progress.total, u'█').leftJustified(barWidth, u'░');
    const QString text = bar + u' ' + words;
    print(u'\r' + text.left(terminalWidth(stderr) - 1) + QLatin1String("\x1b[K"));
    m_barShown = true;
}

void StatusLine::clear()
{
    if (std::exchange(m_barShown, false))
        print(QStringLiteral("\r\x1b[K"));
}

} // namespace batchfetch::cli
