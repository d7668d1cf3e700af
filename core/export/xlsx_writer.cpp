#include "export/overview.h"
#include "export/xlsx_file.h"
#include "lists/office/cell_text.h"

namespace batchfetch {
namespace {

/// Converts only a text that a spreadsheet would show unchanged as a number, which excludes long ids.
std::optional<double> plainNumberIn(const QString &text)
{
    return text.size() <= 11 && isPlainNumber(text) ? std::optional(text.toDouble()) : std::nullopt;
}

void writeGroups(XlsxFile::Sheet &sheet, const QString &heading, const QList<SummaryGroup> &groups)
{
    using Style = XlsxFile::Style;
    if (groups.isEmpty())
        return;
    sheet.endRow();
    sheet.addText(heading, Style::Heading);
    sheet.addText(Text::tr("Rows"), Style::NumberHeading);
    sheet.addText(Text::tr("Verdict"), Style::Heading);
    sheet.addText(Text::tr("What to do"), Style::RemarkHeading);
    sheet.endRow();
    for (const SummaryGroup &group : groups) {
        sheet.addText(group.headline);
        sheet.addNumber(static_cast<double>(group.rows), Style::Count);
        sheet.addVerdict(group.verdict);
        sheet.addText(QString(group.advice + u' ' + group.whichRows).trimmed(), Style::Remark);
        sheet.endRow();
    }
}

/// Writes a workbook with the sheets Results and Summary. The device receives nothing until finish().
class XlsxWriter : public Writer {
public:
    /// A dry run has no verdicts, and so no summary.
    explicit XlsxWriter(const WriterSetup &setup)
        : Writer(setup),
          m_hasSummary(columnNamed(setup.layout.columns, u"verdict", Qt::CaseSensitive) != nullptr),
          m_overview(setup.layout)
    {
    }

    bool begin() override;
    bool add(const Row &row) override;
    void setRun(const RunInfo &run) override { m_overview.setRun(run); }
    bool finish() override;
    [[nodiscard]] QString notice() const override;
    [[nodiscard]] QString errorMessage() const override { return m_file.failure(); }

private:
    void writeSummary();

    bool m_hasSummary;
    XlsxFile m_file;
    XlsxFile::Sheet m_results{m_file, QStringLiteral("Results")};
    Overview m_overview;
};

bool XlsxWriter::begin()
{
    for (const Column &column : columns())
        m_results.addText(column.name, XlsxFile::Style::Heading);
    m_results.endRow();
    return errorMessage().isEmpty();
}

bool XlsxWriter::add(const Row &row)
{
    for (const Column &column : columns()) {
        const Value value = column.value(row);
        const QString *text = std::get_if<QString>(&value);
        if (const auto *count = std::get_if<qint64>(&value))
            m_results.addNumber(static_cast<double>(*count));
        else if (const auto *flag = std::get_if<bool>(&value))
            m_results.addFlag(*flag);
        else if (column.id == ColumnId::Verdict && row.record)
            m_results.addVerdict(row.record->judgement.verdict);
        else if (const auto number =
                     text && column.id == ColumnId::Input ? plainNumberIn(*text) : std::nullopt)
            m_results.addNumber(*number);
        else if (text && column.id != ColumnId::Input && column.name.endsWith(u"url"))
            m_results.addUrl(*text, row.record && needsAttention(row.record->judgement.verdict));
        else
            m_results.addText(toText(value));
    }
    m_results.endRow();
    if (row.record)
        m_overview.add(row);
    return errorMessage().isEmpty();
}

bool XlsxWriter::finish()
{
    m_results.makeFirstRowAHeader();
    m_results.fitColumns();
    m_results.fitPrintedPage();
    if (m_hasSummary)
        writeSummary();
    return m_file.finishInto(device()) && Writer::finish();
}

QString XlsxWriter::notice() const
{
    return m_file.cutCells() == 0
               ? QString()
               : counted(
                     m_file.cutCells(),
                     Text::tr("%1 cell was cut at Excel's limit of 32,767 characters. CSV has no limit."),
                     Text::tr("%1 cells were cut at Excel's limit of 32,767 characters. CSV has no limit."));
}

void XlsxWriter::writeSummary()
{
    using Style = XlsxFile::Style;
    XlsxFile::Sheet sheet(m_file, QStringLiteral("Summary"));
    sheet.addLine(m_overview.title(), Style::Title);
    for (const QString &line : {m_overview.date(), m_overview.selection(), notice()}) {
        if (!line.isEmpty())
            sheet.addLine(line);
    }
    sheet.endRow();
    sheet.addText(Text::tr("Verdict"), Style::Heading);
    sheet.addText(Text::tr("Rows"), Style::NumberHeading);
    sheet.addText(Text::tr("Share"), Style::NumberHeading);
    sheet.endRow();
    const auto total = static_cast<double>(m_overview.tally().total());
    for (const Verdict verdict : allVerdicts) {
        if (const auto rows = static_cast<double>(m_overview.tally().count(verdict)); rows > 0) {
            sheet.addVerdict(verdict);
            sheet.addNumber(rows, Style::Count);
            sheet.addNumber(rows / total, Style::Share);
            sheet.endRow();
        }
    }
    sheet.addText(Text::tr("Total"));
    sheet.addNumber(total, Style::Count);
    sheet.endRow();

    const Summary summary = m_overview.summary();
    writeGroups(sheet, Text::tr("By cause"), summary.byCause);
    writeGroups(sheet, Text::tr("Decided"), summary.decided);
    writeGroups(sheet, Text::tr("By host"), summary.byHost);
    writeGroups(sheet, Text::tr("Remarks"), summary.remarks);
    sheet.fitColumns();
    sheet.fitPrintedPage();
}

} // namespace

std::unique_ptr<Writer> makeXlsxWriter(const WriterSetup &setup)
{
    return std::make_unique<XlsxWriter>(setup);
}

} // namespace batchfetch
