#pragma once

#include "lists/list_reader.h"
#include "lists/office/cell_text.h"
#include "lists/office/package.h"

#include <vector>

namespace batchfetch {

/// Stores many short texts in one string.
class TextPool {
public:
    struct Span {
        quint32 start = 0;
        quint32 size = 0;
    };

    Span add(QStringView text);
    [[nodiscard]] QStringView operator[](Span span) const
    {
        return QStringView(m_text).sliced(span.start, span.size);
    }

private:
    QString m_text;
};

/// Rows and columns are numbered from 0.
struct CellPosition {
    int row = 0;
    int column = 0;

    friend bool operator==(const CellPosition &, const CellPosition &) = default;
    friend bool operator<(CellPosition a, CellPosition b)
    {
        return std::pair(a.row, a.column) < std::pair(b.row, b.column);
    }
};

inline constexpr int maxSheetRows = 1'048'576;

/// Parses a reference such as B5. A missing row or column is taken from `otherwise`.
CellPosition parseCellReference(QStringView reference, CellPosition otherwise);
/// Returns the first and last cell of a range such as B5:C9, or of a single cell.
std::pair<CellPosition, CellPosition> parseCellRange(QStringView range);

/// Collects the cells of one sheet. They must all be kept, because the hyperlinks come after them in the
/// file.
class SheetCells {
public:
    enum class Urls { None, Possibly, Certainly };

    /// `pool` must outlive this object.
    explicit SheetCells(const TextPool &pool) : m_pool(pool) {}

    void add(CellPosition place, TextPool::Span text, TextPool::Span link = {});
    void addHyperlink(CellPosition first, CellPosition last, TextPool::Span target);
    /// Applies the hyperlinks to the cells. Returns false if they overlap so much that it would take too
    /// long.
    [[nodiscard]] bool finish();

    [[nodiscard]] bool isEmpty() const { return m_cells.empty(); }
    /// Bare hosts and paths alone give only Possibly, because "report.pdf" looks like a host too.
    [[nodiscard]] Urls urls() const;
    /// Returns tab-separated text with one record for each row of the sheet.
    [[nodiscard]] Fallible<QString> text() const;

private:
    struct Cell {
        CellPosition place;
        TextPool::Span text;
        TextPool::Span link;
    };
    struct Hyperlink {
        CellPosition first;
        CellPosition last;
        TextPool::Span target;
    };

    const TextPool &m_pool;
    std::vector<Cell> m_cells;
    std::vector<Hyperlink> m_hyperlinks;
};

/// The strings and styles that all sheets of a workbook share.
struct SharedParts {
    void readStrings(XmlReader &xml);
    void readStyles(XmlReader &xml);

    /// It holds the shared strings, followed by the texts of the cells.
    TextPool texts;
    std::vector<TextPool::Span> strings;
    std::vector<NumberFormat> formatOfStyle;
    bool countsFrom1904 = false;
};

struct ReadSheet {
    SheetCells cells;
    qsizetype formulasWithoutValue = 0;
    qsizetype linksOnShapes = 0;
};

/// `shared` must outlive the result.
Fallible<ReadSheet> readSheet(Package &package, const QString &part, SharedParts &shared);

/// Returns true if the bytes start like a zip file or a binary Office file.
bool mayBeWorkbook(const QByteArray &bytes);

/// Returns one sheet of an .xlsx file as tab-separated text. That is `wanted`, by name or number, or else the
/// first visible sheet with URLs. Any other kind of file is refused with advice.
Fallible<ListText> readWorkbook(const QByteArray &bytes, const QString &wanted);
/// Returns the name of the part that holds `sheet`, which is a name from readWorkbook().
Fallible<QString> partOfSheet(const Package &package, const QString &sheet);

} // namespace batchfetch
