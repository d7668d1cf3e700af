#pragma once

#include "base/text.h"

#include <batchfetch/problem.h>

#include <vector>

namespace batchfetch {

/// Many short texts in one string.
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

/// Both from 0.
struct CellPlace {
    int row = 0;
    int column = 0;

    friend bool operator==(const CellPlace &, const CellPlace &) = default;
    friend bool operator<(CellPlace a, CellPlace b)
    {
        return std::pair(a.row, a.column) < std::pair(b.row, b.column);
    }
};

inline constexpr int rowsOfASheet = 1'048'576;

/// Of a reference such as B5. A part that it lacks is that of `otherwise`.
CellPlace placeOf(QStringView reference, CellPlace otherwise);
/// Of one cell, or of a range such as B5:C9.
std::pair<CellPlace, CellPlace> cornersOf(QStringView range);

/// The cells of one sheet. They are kept until its end, since its hyperlinks come after them.
class SheetCells {
public:
    enum class Urls { None, Perhaps, Surely };

    /// `pool` must outlive it.
    explicit SheetCells(const TextPool &pool) : m_pool(pool) {}

    void add(CellPlace place, TextPool::Span text, TextPool::Span link = {});
    void addHyperlink(CellPlace first, CellPlace last, TextPool::Span target);
    /// After the last of those. Returns false if the hyperlinks overlap beyond reason.
    [[nodiscard]] bool finish();

    [[nodiscard]] bool isEmpty() const { return m_cells.empty(); }
    /// Bare hosts and paths are a weaker sign: "report.pdf" is a host too.
    [[nodiscard]] Urls urls() const;
    /// With tabs, and a record for each row of the sheet.
    [[nodiscard]] Fallible<QString> text() const;

private:
    struct Cell {
        CellPlace place;
        TextPool::Span text;
        TextPool::Span link;
    };
    struct Hyperlink {
        CellPlace first;
        CellPlace last;
        TextPool::Span target;
    };

    const TextPool &m_pool;
    std::vector<Cell> m_cells;
    std::vector<Hyperlink> m_hyperlinks;
};

} // namespace batchfetch
