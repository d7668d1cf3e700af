#pragma once

#include <batchfetch/verdict.h>

#include <QTemporaryFile>

#include <map>

namespace batchfetch {

/// libxlsxwriter in its mode of constant memory, in which rows go to temporary files as they come. After a
/// failure nothing more is written.
class XlsxFile {
public:
    enum class Style { Plain, Heading, NumberHeading, Remark, RemarkHeading, Count, Share };

    /// Its rows are written from the top, and each from the left.
    class Sheet {
    public:
        Sheet(XlsxFile &file, const QString &name);

        /// Never as a formula or a link.
        void addText(const QString &text, Style style = Style::Plain);
        void addVerdict(Verdict verdict);
        void addNumber(double number, Style style = Style::Plain);
        void addFlag(bool flag);
        void endRow();

        /// After the last row: the first one stays in view, and has the filters.
        void makeFirstRowAHeader();
        /// After the last row.
        void fitColumns();
        void fitPrintedPage();

    private:
        void writeText(const QString &text, lxw_format *format);
        /// Moves on to the next cell.
        void endCell(qsizetype characters);

        XlsxFile &m_file;
        lxw_worksheet *m_sheet = nullptr;
        quint32 m_row = 0;
        quint16 m_column = 0;
        QList<qsizetype> m_widths;
    };

    XlsxFile();
    ~XlsxFile();
    Q_DISABLE_COPY_MOVE(XlsxFile)

    /// Ends the workbook, and copies it to `device`. If that fails, the device has the reason.
    [[nodiscard]] bool finishInto(QIODevice &device);
    /// The end of a sentence. Empty while all is well.
    [[nodiscard]] const QString &failure() const { return m_failure; }

private:
    void addFormats();
    void check(int error);
    void failForLackOfRoom();

    QTemporaryFile m_zip;
    lxw_workbook *m_book = nullptr;
    QList<lxw_worksheet *> m_sheets;
    std::map<Style, lxw_format *> m_styles;
    std::map<Verdict, lxw_format *> m_verdictStyles;
    QString m_failure;
};

} // namespace batchfetch
