#pragma once

#include <batchfetch/verdict.h>

#include <QTemporaryFile>

#include <map>

struct lxw_format;
struct lxw_workbook;
struct lxw_worksheet;

namespace batchfetch {

/// Wraps libxlsxwriter in constant-memory mode, which streams rows to temporary files. After a failure,
/// nothing more is written.
class XlsxFile {
public:
    enum class Style { Plain, Title, Link, Heading, NumberHeading, Remark, RemarkHeading, Count, Share };

    /// Cells are written from left to right, and rows from top to bottom.
    class Sheet {
    public:
        Sheet(XlsxFile &file, const QString &name);

        /// The text never becomes a formula or a link.
        void addText(const QString &text, Style style = Style::Plain);
        /// Writes a link if the text is a URL that Excel can hold as it is, and the sheet has room for one
        /// more. Part of that room is reserved for the links that are `important`.
        void addUrl(const QString &text, bool important);
        /// Writes a row with one text, which does not widen its column.
        void addLine(const QString &text, Style style = Style::Plain);
        void addVerdict(Verdict verdict);
        void addNumber(double number, Style style = Style::Plain);
        void addFlag(bool flag);
        void endRow();

        /// Freezes the first row and adds filters. Call this and fitColumns() after the last row.
        void makeFirstRowAHeader();
        void fitColumns();
        void fitPrintedPage();

    private:
        void writeText(const QString &text, lxw_format *format);
        void endCell(qsizetype characters);

        XlsxFile &m_file;
        lxw_worksheet *m_sheet = nullptr;
        quint32 m_row = 0;
        quint16 m_column = 0;
        QList<qsizetype> m_widths;
        int m_links = 0;
    };

    XlsxFile();
    ~XlsxFile();
    Q_DISABLE_COPY_MOVE(XlsxFile)

    /// Ends the workbook, and copies it to `device`. If that fails, the device has the reason.
    [[nodiscard]] bool finishInto(QIODevice &device);
    /// Returns the end of a sentence, or an empty string if nothing has failed.
    [[nodiscard]] const QString &failure() const { return m_failure; }
    /// Returns the number of cells whose text was too long for Excel.
    [[nodiscard]] qsizetype cutCells() const { return m_cutCells; }

private:
    void addFormats();
    void check(int error);
    void failOnTemporaryFile();

    QTemporaryFile m_zip;
    lxw_workbook *m_book = nullptr;
    QList<lxw_worksheet *> m_sheets;
    std::map<Style, lxw_format *> m_styles;
    std::map<Verdict, lxw_format *> m_verdictStyles;
    QString m_failure;
    qsizetype m_cutCells = 0;
};

} // namespace batchfetch
