#include "output.h"

#include "streams.h"

#include <run/process.h>

#include <QFileInfo>

namespace batchfetch::cli {

Output::Output(const QString &path) : m_file(path)
{
    m_background.setMaxThreadCount(1);
    m_background.setExpiryTimeout(-1);
}

std::optional<Problem> Output::prepare(const ReportOutline &outline, const ExportOptions &options)
{
    // A pipe or a device cannot be replaced.
    if (const QFileInfo target(m_file); options.format == Format::Xlsx && !m_file.fileName().isEmpty() &&
                                        (target.isFile() || !target.exists()))
        m_workbook.emplace(m_file.fileName());
    auto writer = makeWriter(device(), outline, options);
    if (!writer)
        return writer.problem();
    m_writer = std::move(*writer);
    return std::nullopt;
}

bool Output::showsPageFacts() const
{
    return std::any_of(m_writer->columns().begin(), m_writer->columns().end(), [](const Column &column) {
        return column.id == ColumnId::PageTitle || column.id == ColumnId::PageFact;
    });
}

std::optional<Problem> Output::open()
{
    QFileDevice &file = m_workbook ? static_cast<QFileDevice &>(*m_workbook) : m_file;
    if (!file.fileName().isEmpty() && !file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        return failure(file.errorString());
    m_gathered.open(QIODevice::WriteOnly);
    m_gatheredAll = m_writer->begin();
    return flush();
}

void Output::add(const Row &row)
{
    m_gatheredAll = m_gatheredAll && m_writer->add(row);
}

std::optional<Problem> Output::finish()
{
    m_gatheredAll = m_gatheredAll && m_writer->finish() && (!m_workbook || m_workbook->commit());
    return flush();
}

void Output::flushInBackground(std::function<void(const std::optional<Problem> &)> done)
{
    const auto write = [this, done = std::move(done)] {
        QMetaObject::invokeMethod(
            this, [done, problem = flush()] { done(problem); }, Qt::QueuedConnection);
    };
    if (!m_usesThread.has_value())
        m_usesThread = hasThreadsToSpare();
    *m_usesThread ? m_background.start(write) : write();
}

std::optional<Problem> Output::flush()
{
    if (!m_gatheredAll)
        return failure(whyWriterFailed(*m_writer, device()));
    const std::error_code error =
        writeFully(m_file.isOpen() ? m_file.handle() : fileno(stdout), m_gathered.data());
    m_gathered.buffer().resize(0);
    m_gathered.seek(0);
    if (!error)
        return std::nullopt;
    const QString reason = QString::fromStdString(error.message());
    return failure(error == std::errc::no_space_on_device ? diskIsFull(reason) : reason);
}

QIODevice &Output::device()
{
    return m_workbook ? static_cast<QIODevice &>(*m_workbook) : m_gathered;
}

Problem Output::failure(const QString &reason) const
{
    const QString name =
        m_file.fileName().isEmpty() ? Text::tr("standard output") : printable(m_file.fileName());
    return {Text::tr("Cannot write to %1: %2.").arg(name, reason)};
}

} // namespace batchfetch::cli
