#include "base/url/host.h"
#include "base/url/web_url.h"
#include "lists/formats/table/table.h"
#include "lists/office/workbook.h"

namespace batchfetch {

CellPosition parseCellReference(QStringView reference, CellPosition otherwise)
{
    int column = 0;
    int row = 0;
    for (const QChar c : reference) {
        if (isAsciiDigit(c))
            row = std::min(row * 10 + c.unicode() - u'0', maxSheetRows + 1);
        else if (isAsciiLetter(c))
            column = std::min(column * 26 + (c.unicode() & 0x1f), int{maxListColumns} + 1);
    }
    return {row > 0 ? row - 1 : otherwise.row, column > 0 ? column - 1 : otherwise.column};
}

std::pair<CellPosition, CellPosition> parseCellRange(QStringView range)
{
    const qsizetype colon = range.indexOf(u':');
    const CellPosition first = parseCellReference(range.left(colon), {0, 0});
    return {first,
            colon < 0 ? first : parseCellReference(range.sliced(colon + 1), {maxSheetRows, maxListColumns})};
}

TextPool::Span TextPool::add(QStringView text)
{
    const Span span{static_cast<quint32>(m_text.size()), static_cast<quint32>(text.size())};
    m_text += text;
    return span;
}

void SheetCells::add(CellPosition place, TextPool::Span text, TextPool::Span link)
{
    if (text.size > 0 || link.size > 0)
        m_cells.push_back({place, text, link});
}

void SheetCells::addHyperlink(CellPosition first, CellPosition last, TextPool::Span target)
{
    // The cell may have no text.
    add(first, {}, target);
    m_hyperlinks.push_back({first, last, target});
}

bool SheetCells::finish()
{
    const auto isBefore = [](const Cell &a, const Cell &b) { return a.place < b.place; };
    if (!std::is_sorted(m_cells.begin(), m_cells.end(), isBefore))
        std::stable_sort(m_cells.begin(), m_cells.end(), isBefore);
    m_cells.erase(std::unique(m_cells.begin(), m_cells.end(),
                              [](const Cell &a, const Cell &b) { return a.place == b.place; }),
                  m_cells.end());

    qsizetype stepsLeft = 100'000'000;
    for (const auto &[first, last, target] : m_hyperlinks) {
        auto cell = std::lower_bound(m_cells.begin(), m_cells.end(), Cell{first, {}, {}}, isBefore);
        for (; cell != m_cells.end() && !(last < cell->place); ++cell) {
            if (--stepsLeft < 0)
                return false;
            // A hyperlink on a single cell overrides one on a range.
            const bool isWithin = cell->place.column >= first.column && cell->place.column <= last.column;
            if (isWithin && (cell->link.size == 0 || first == last))
                cell->link = target;
        }
    }
    return true;
}

SheetCells::Urls SheetCells::urls() const
{
    bool hasHostOrPath = false;
    bool hasHeading = false;
    for (const Cell &cell : m_cells) {
        const QStringView text = trimTyped(m_pool[cell.text].left(300));
        if (startsWithHttp(text) || text.startsWith(u"www.") || startsWithHttp(m_pool[cell.link]))
            return Urls::Certainly;
        hasHostOrPath = hasHostOrPath || text.startsWith(u'/') || startsWithHost(text);
        hasHeading = hasHeading || text.compare(u"url", Qt::CaseInsensitive) == 0;
    }
    return !hasHostOrPath ? Urls::None : hasHeading ? Urls::Certainly : Urls::Possibly;
}

Fallible<QString> SheetCells::text() const
{
    // The size is checked before allocating, because one shared string may fill a million cells.
    qsizetype size = 0;
    CellPosition at;
    for (const Cell &cell : m_cells) {
        size += cell.place.row == at.row ? cell.place.column - at.column
                                         : cell.place.row - at.row + cell.place.column;
        size += qsizetype{cell.text.size} + cell.link.size;
        at = cell.place;
    }
    if (size > maxListBytes)
        return listTooLarge();

    QString text;
    text.reserve(size + 1);
    at = {};
    for (const Cell &cell : m_cells) {
        if (cell.place.row > at.row) {
            text.resize(text.size() + cell.place.row - at.row, u'\n');
            at.column = 0;
        }
        text.resize(text.size() + cell.place.column - at.column, u'\t');
        at = cell.place;
        const QStringView shown = m_pool[cell.text];
        const QStringView link = m_pool[cell.link];
        if (link.isEmpty() || link == shown)
            appendQuoted(text, shown, u'\t');
        else
            appendQuoted(text, linkedCell(shown, link), u'\t');
    }
    return std::move(text += u'\n');
}

} // namespace batchfetch
