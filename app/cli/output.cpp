#include "output.h"

#include "streams.h"

namespace batchfetch::cli {

std::optional<Problem> Output::prepare(const UrlList &list, const ExportOptions &options)
{
    auto writer = makeWriter(m_gathered, list, options);
    if (!writer)
        return writer.problem();
    m_writer = std::move(*writer);
    return std::nullopt;
}

std::optional<Problem> Output::open(const QString &path)
{
    m_file.setFileName(path);
    if (!path.isEmpty() && !m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        return failure(m_file.errorString());
    m_gathered.open(QIODevice::WriteOnly);
    return m_writer->begin() ? std::nullopt : flush(false);
}

std::optional<Problem> Output::write(const std::function<std::optional<Row>()> &next)
{
    constexpr qint64 mostGatheredBytes = qint64{256} * 1024;
    while (const auto row = next()) {
        if (const bool added = m_writer->add(*row); !added || m_gathered.size() >= mostGatheredBytes) {
            if (auto problem = flush(added))
                return problem;
        }
    }
    return flush(true);
}

std::optional<Problem> Output::finish()
{
    return flush(m_writer->finish());
}

std::optional<Problem> Output::flush(bool gathered)
{
    if (!gathered)
        return failure(m_gathered.errorString());
    const std::error_code error =
        writeFully(m_file.isOpen() ? m_file.handle() : fileno(stdout), m_gathered.data());
    m_gathered.buffer().resize(0);
    m_gathered.seek(0);
    if (!error)
        return std::nullopt;
    const QString reason = QString::fromStdString(error.message());
    return failure(error == std::errc::no_space_on_device ? diskIsFull(reason) : reason);
}

Problem Output::failure(const QString &reason) const
{
    const QString name =
        m_file.fileName().isEmpty() ? Text::tr("standard output") : printable(m_file.fileName());
    return {Text::tr("Cannot write to %1: %2.").arg(name, reason)};
}

} // namespace batchfetch::cli
