#include "export/xlsx_summary.h"

#include "base/url/web_url.h"

namespace batchfetch {

using Style = XlsxFile::Style;

void XlsxSummary::Group::add(Verdict verdict, const QString &message)
{
    if (example.isEmpty())
        example = excerpt(message);
    ++byVerdict[static_cast<std::size_t>(verdict)];
    ++rows;
    toFix += needsAttention(verdict) ? 1 : 0;
}

void XlsxSummary::add(const RowRecord &record, const QString &message)
{
    const Verdict verdict = record.judgement.verdict;
    const QString host = hostOf(record.facts.url);
    m_all.add(verdict);
    m_byHost[host.isEmpty() ? Text::tr("(no host)") : host].add(verdict);
    if (!record.cause.isEmpty())
        m_byCause[record.cause].add(verdict, message);
    if (record.cause == causeName(Cause::Status))
        m_byStatus[Text::tr("HTTP %1").arg(record.facts.status.value_or(0))].add(verdict, message);
}

void XlsxSummary::writeTo(XlsxFile &file) const
{
    XlsxFile::Sheet sheet(file, QStringLiteral("Summary"));
    sheet.addText(Text::tr("Verdict"), Style::Heading);
    sheet.addText(Text::tr("Rows"), Style::NumberHeading);
    sheet.addText(Text::tr("Share"), Style::NumberHeading);
    sheet.endRow();
    for (const Verdict verdict : allVerdicts) {
        if (m_all[verdict] == 0)
            continue;
        sheet.addVerdict(verdict);
        sheet.addNumber(m_all[verdict], Style::Count);
        sheet.addNumber(double(m_all[verdict]) / m_all.rows, Style::Share);
        sheet.endRow();
    }
    sheet.addText(Text::tr("Total"));
    sheet.addNumber(m_all.rows, Style::Count);
    sheet.endRow();
    writeGroups(sheet, Text::tr("Cause"), m_byCause);
    writeGroups(sheet, Text::tr("Status"), m_byStatus);
    writeGroups(sheet, Text::tr("Host"), m_byHost);
    sheet.fitColumns();
    sheet.fitPrintedPage();
}

/// Those with the most to fix come first.
void XlsxSummary::writeGroups(XlsxFile::Sheet &sheet, const QString &heading,
                              const QHash<QString, Group> &groups) const
{
    if (groups.isEmpty())
        return;
    QList<Verdict> verdicts(allVerdicts.begin(), allVerdicts.end());
    verdicts.removeIf([&](Verdict verdict) { return m_all[verdict] == 0; });
    sheet.endRow();
    sheet.addText(heading, Style::Heading);
    sheet.addText(Text::tr("Rows"), Style::NumberHeading);
    for (const Verdict verdict : std::as_const(verdicts))
        sheet.addText(verdictName(verdict), Style::NumberHeading);
    if (!groups.cbegin()->example.isEmpty())
        sheet.addText(Text::tr("For example"), Style::RemarkHeading);
    sheet.endRow();

    std::vector<std::pair<QString, Group>> sorted(groups.keyValueBegin(), groups.keyValueEnd());
    std::sort(sorted.begin(), sorted.end(), [](const auto &a, const auto &b) {
        return std::tie(b.second.toFix, b.second.rows, a.first) <
               std::tie(a.second.toFix, a.second.rows, b.first);
    });
    for (const auto &[name, group] : sorted) {
        sheet.addText(name);
        sheet.addNumber(group.rows, Style::Count);
        for (const Verdict verdict : std::as_const(verdicts)) {
            if (group[verdict] > 0)
                sheet.addNumber(group[verdict], Style::Count);
            else
                sheet.addText({});
        }
        sheet.addText(group.example, Style::Remark);
        sheet.endRow();
    }
}

} // namespace batchfetch
