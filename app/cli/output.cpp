#include "output.h"

#include "support/platform.h"
#include "support/text.h"
#include "terminal_table.h"

namespace batchfetch::cli {

Fallible<RowFormat> chooseRowFormat(const CommandLine &command, const UrlList &list)
{
    QStringList chosen = command.columns;
    if (chosen.isEmpty() && command.format == Format::Table && !command.dryRun)
        chosen = QStringLiteral("index,verdict,status,time_ms,url,message").split(u',');
    const auto columns = reportColumns(command.dryRun ? dryRunColumns() : resultColumns(), list.columnNames,
                                       command.format == Format::JsonLines, chosen);
    if (!columns)
        return columns.problem();

    if (command.format == Format::Table) {
        if (!command.output.isEmpty() || !platform::isTerminal(stdout))
            return terminalTable(*columns, list, {});
        const bool colour = qEnvironmentVariableIsEmpty("NO_COLOR") && qgetenv("TERM") != "dumb";
        return terminalTable(*columns, list, {platform::terminalWidth(stdout), colour});
    }
    if (command.format == Format::JsonLines)
        return rowFormat(ReportFormat::JsonLines, *columns);
    return rowFormat(command.byteOrderMark ? ReportFormat::CsvForExcel : ReportFormat::Csv, *columns);
}

std::optional<Problem> Output::open(const QString &path)
{
    constexpr QIODevice::OpenMode mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    m_file.setFileName(path);
    if (path.isEmpty() ? m_file.open(stdout, mode) : m_file.open(mode))
        return std::nullopt;
    return failure();
}

void Output::add(const ReportRow &row)
{
    if (row.result.index != m_next) {
        m_early.emplace(row.result.index, m_format.row(row).toStdString());
        return;
    }
    m_ready += m_format.row(row);
    for (++m_next; !m_early.empty() && m_early.begin()->first == m_next; ++m_next)
        m_ready += QByteArrayView(m_early.extract(m_early.begin()).mapped());
}

std::optional<Problem> Output::flush()
{
    const QByteArray bytes = std::exchange(m_ready, {});
    if (bytes.isEmpty() || (m_file.write(bytes) == bytes.size() && m_file.flush()))
        return std::nullopt;
    return failure();
}

Problem Output::failure() const
{
    const QString name =
        m_file.fileName().isEmpty() ? Text::tr("standard output") : printable(m_file.fileName());
    return {Text::tr("Cannot write to %1: %2.").arg(name, m_file.errorString())};
}

} // namespace batchfetch::cli
