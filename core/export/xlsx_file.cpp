#include "export/xlsx_file.h"

#include "base/text.h"
#include "base/verdicts.h"
#include "base/writing.h"
#include "lists/office/cell_text.h"

#include <QDir>
#include <QRegularExpression>

#include <array>
#include <xlsxwriter.h>
#include <zip.h>

namespace batchfetch {
namespace {

/// Returns the text colour and the background colour.
std::pair<lxw_color_t, lxw_color_t> coloursOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Ok: return {0x14602e, 0xd5f0dc};
    case Verdict::Redirected: return {0x174a8b, 0xdbe9fb};
    case Verdict::Broken: return {0x9c1414, 0xfbd5d5};
    case Verdict::Mismatch: return {0x7a1f78, 0xf3dbf2};
    case Verdict::Unsure: return {0x7a4d00, 0xffedb8};
    case Verdict::Unchecked:
    case Verdict::Skipped: break;
    }
    return {0x4d4d4d, 0xe8e8e8};
}

bool isCompleteXml(zip_t *zip, zip_uint64_t index)
{
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t *)> part(zip_fopen_index(zip, index, 0), zip_fclose);
    QByteArray end;
    QByteArray piece(65'536, Qt::Uninitialized);
    zip_int64_t size = -1;
    while (part && (size = zip_fread(part.get(), piece.data(), piece.size())) > 0)
        end = end.append(piece.constData(), size).right(20);
    const bool isSheet = QByteArrayView(zip_get_name(zip, index, 0)).startsWith("xl/worksheets/sheet");
    return size == 0 && end.trimmed().endsWith(isSheet ? "</worksheet>" : ">");
}

/// libxlsxwriter does not notice if a full disk truncates one of its temporary files.
bool hasCompleteParts(const QString &path)
{
    const std::unique_ptr<zip_t, void (*)(zip_t *)> zip(
        zip_open(path.toUtf8().constData(), ZIP_RDONLY, nullptr), zip_discard);
    for (zip_int64_t index = 0; zip && index < zip_get_num_entries(zip.get(), 0); ++index) {
        if (!isCompleteXml(zip.get(), index))
            return false;
    }
    return zip != nullptr;
}

} // namespace

XlsxFile::XlsxFile()
{
    QByteArray folder = QFile::encodeName(QDir::tempPath());
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    options.tmpdir = folder.data();
    // The file name is set only at the end, so that a killed process leaves no file behind.
    if (m_zip.open())
        m_book = workbook_new_opt("", &options);
    if (m_book)
        addFormats();
    else
        failOnTemporaryFile();
}

XlsxFile::~XlsxFile()
{
    if (!m_book)
        return;
    // lxw_workbook_free() does not close these files.
    for (lxw_worksheet *sheet : std::as_const(m_sheets))
        std::fclose(sheet->optimize_tmpfile);
    lxw_workbook_free(m_book);
}

void XlsxFile::addFormats()
{
    const auto add = [&] {
        lxw_format *format = workbook_add_format(m_book);
        Q_CHECK_PTR(format);
        return format;
    };
    for (const Style style : {Style::Heading, Style::NumberHeading, Style::RemarkHeading}) {
        lxw_format *heading = m_styles[style] = add();
        format_set_bold(heading);
        format_set_font_color(heading, LXW_COLOR_WHITE);
        format_set_bg_color(heading, 0x2f4356);
        format_set_align(heading, style == Style::NumberHeading ? LXW_ALIGN_RIGHT : LXW_ALIGN_LEFT);
    }
    for (lxw_format *remark : {m_styles[Style::Remark] = add(), m_styles[Style::RemarkHeading]})
        format_set_indent(remark, 1);
    format_set_bold(m_styles[Style::Title] = add());
    format_set_font_size(m_styles[Style::Title], 16);
    format_set_font_color(m_styles[Style::Link] = add(), 0x1558b0);
    format_set_underline(m_styles[Style::Link], LXW_UNDERLINE_SINGLE);
    format_set_num_format(m_styles[Style::Count] = add(), "#,##0");
    format_set_num_format(m_styles[Style::Share] = add(), "0.0%");
    for (const Verdict verdict : allVerdicts) {
        lxw_format *format = m_verdictStyles[verdict] = add();
        format_set_font_color(format, coloursOf(verdict).first);
        format_set_bg_color(format, coloursOf(verdict).second);
    }
}

bool XlsxFile::finishInto(QIODevice &device)
{
    for (lxw_worksheet *sheet : std::as_const(m_sheets)) {
        if (std::fflush(sheet->optimize_tmpfile) != 0 || std::ferror(sheet->optimize_tmpfile) != 0)
            failOnTemporaryFile();
    }
    if (!m_failure.isEmpty())
        return false;
    // Like libzip, it takes this name in UTF-8 on every system.
    std::free(std::exchange(m_book->filename, lxw_strdup(m_zip.fileName().toUtf8().constData())));
    if (workbook_close(std::exchange(m_book, nullptr)) != LXW_NO_ERROR || !hasCompleteParts(m_zip.fileName()))
        failOnTemporaryFile();
    bool written = m_failure.isEmpty();
    while (written && !m_zip.atEnd()) {
        const QByteArray piece = m_zip.read(1 << 20);
        if (piece.isEmpty())
            m_failure = whyFailed(m_zip);
        written = !piece.isEmpty() && writeAll(device, piece);
    }
    m_zip.remove();
    return written;
}

void XlsxFile::check(int error)
{
    if (error == LXW_NO_ERROR || !m_failure.isEmpty())
        return;
    m_failure = error == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE
                    ? Text::tr("a sheet cannot have so many columns; choose fewer, or use CSV")
                    : QString::fromUtf8(lxw_strerror(static_cast<lxw_error>(error))).remove(u'.');
}

void XlsxFile::failOnTemporaryFile()
{
    m_failure = Text::tr("the workbook is built in %1, which is full or cannot be written to")
                    .arg(printable(QDir::tempPath()));
}

XlsxFile::Sheet::Sheet(XlsxFile &file, const QString &name) : m_file(file)
{
    if (file.m_failure.isEmpty())
        m_sheet = workbook_add_worksheet(file.m_book, name.toUtf8().constData());
    if (m_sheet)
        file.m_sheets.append(m_sheet);
    else
        file.failOnTemporaryFile();
}

void XlsxFile::Sheet::addText(const QString &text, Style style)
{
    writeText(text, m_file.m_styles[style]);
    // A heading is bold, and may have a filter's button.
    endCell(style == Style::Plain ? text.size() : text.size() + 3);
}

void XlsxFile::Sheet::addUrl(const QString &text, bool important)
{
    constexpr int reservedLinks = 20'000;
    // libxlsxwriter would escape other characters, and a link must not differ from its text. Excel allows
    // 2,079 characters in all, and 255 in the fragment.
    static const QRegularExpression linkable(QStringLiteral(
        R"(\A(?=.{9,2079}\z)https?://[\w.:-]++(?![^/?#])(?:[\w.:/?@!$&'()*+,;=~-]|%[\dA-Fa-f]{2})*+(?:#[\w.:/?@!$&'()*+,;=~-]{1,255})?\z)"));
    if (m_links >= LXW_MAX_NUMBER_URLS - (important ? 0 : reservedLinks) || !m_file.m_failure.isEmpty() ||
        !linkable.match(text).hasMatch() ||
        worksheet_write_url(m_sheet, m_row, m_column, text.toUtf8().constData(), nullptr) != LXW_NO_ERROR)
        return addText(text);
    ++m_links;
    writeText(text, m_file.m_styles[Style::Link]);
    endCell(text.size());
}

void XlsxFile::Sheet::addLine(const QString &text, Style style)
{
    writeText(text, m_file.m_styles[style]);
    endRow();
}

void XlsxFile::Sheet::addVerdict(Verdict verdict)
{
    writeText(verdictName(verdict), m_file.m_verdictStyles[verdict]);
    endCell(verdictName(verdict).size());
}

void XlsxFile::Sheet::addNumber(double number, Style style)
{
    if (m_file.m_failure.isEmpty())
        m_file.check(worksheet_write_number(m_sheet, m_row, m_column, number, m_file.m_styles[style]));
    endCell(std::abs(number) < 1e6 ? 7 : 11);
}

void XlsxFile::Sheet::addFlag(bool flag)
{
    if (m_file.m_failure.isEmpty())
        m_file.check(worksheet_write_boolean(m_sheet, m_row, m_column, flag ? 1 : 0, nullptr));
    endCell(6);
}

void XlsxFile::Sheet::endRow()
{
    ++m_row;
    m_column = 0;
}

void XlsxFile::Sheet::makeFirstRowAHeader()
{
    if (!m_file.m_failure.isEmpty() || m_widths.isEmpty())
        return;
    worksheet_freeze_panes(m_sheet, 1, 0);
    m_file.check(worksheet_autofilter(m_sheet, 0, 0, m_row - 1, m_widths.size() - 1));
    m_file.check(worksheet_repeat_rows(m_sheet, 0, 0));
}

void XlsxFile::Sheet::fitColumns()
{
    if (!m_file.m_failure.isEmpty())
        return;
    constexpr qsizetype widest = 60;
    for (qsizetype column = 0; column < m_widths.size(); ++column) {
        const auto width = static_cast<double>(std::min(m_widths[column], widest) + 1);
        m_file.check(worksheet_set_column(m_sheet, column, column, width, nullptr));
    }
}

void XlsxFile::Sheet::fitPrintedPage()
{
    if (!m_sheet)
        return;
    worksheet_set_landscape(m_sheet);
    worksheet_fit_to_pages(m_sheet, 1, 0);
}

void XlsxFile::Sheet::writeText(const QString &text, lxw_format *format)
{
    if (text.isEmpty() || !m_file.m_failure.isEmpty())
        return;
    // libxlsxwriter treats text that starts with <r> as rich-text XML, and writes it unescaped. Splitting it
    // into two runs avoids that. But their markup counts towards the cell's length limit, so a long text gets
    // its first character escaped instead.
    const bool looksRich = text.startsWith(u"<r>");
    if (!looksRich || text.size() > 4000) {
        const QString stored = escapedCellText(text, looksRich);
        m_file.m_cutCells += stored.size() > 4000 && unescapedCellText(stored).size() < text.size() ? 1 : 0;
        m_file.check(worksheet_write_string(m_sheet, m_row, m_column, stored.toUtf8().constData(), format));
        return;
    }
    QByteArray first = "<";
    QByteArray rest = escapedCellText(text.sliced(1)).toUtf8();
    std::array<lxw_rich_string_tuple, 2> runs{{{nullptr, first.data()}, {nullptr, rest.data()}}};
    std::array<lxw_rich_string_tuple *, 3> listed{&runs[0], &runs[1], nullptr};
    m_file.check(worksheet_write_rich_string(m_sheet, m_row, m_column, listed.data(), format));
}

void XlsxFile::Sheet::endCell(qsizetype characters)
{
    if (m_column == m_widths.size())
        m_widths.append(0);
    m_widths[m_column] = std::max(m_widths[m_column], characters);
    ++m_column;
}

} // namespace batchfetch
