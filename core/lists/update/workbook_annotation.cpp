#include "lists/update/workbook_update.h"

#include "lists/update/xml_copy.h"

namespace batchfetch {
namespace {

QString referenceOf(CellPosition place)
{
    QString letters;
    for (int column = place.column + 1; column > 0; column = (column - 1) / 26)
        letters.prepend(QChar(u'A' + (column - 1) % 26));
    return letters + QString::number(place.row + 1);
}

/// The sheet's text would not do, because merged cells and formulas with an empty value leave no trace in it.
int firstFreeColumn(const SheetPart &sheet, const AnnotatedColumns &columns)
{
    int free = 0;
    for (const SheetTable &table : sheet.tables)
        free = std::max(free, table.last.column + 1);
    const int firstRow = columns.ofLine.isEmpty()
                             ? 0
                             : *std::min_element(columns.ofLine.keyBegin(), columns.ofLine.keyEnd()) - 1;
    XmlCopy xml(sheet.xml);
    CellPosition place{-1, -1};
    for (auto token = xml.read(); token; token = xml.read()) {
        followPosition(*token, place);
        if (token->closes(u"sheetData"))
            place.column = -1;
        if (token->opens(u"v") || token->opens(u"f") || token->opens(u"is"))
            free = std::max(free, place.column + 1);
        if (const CellPosition last = token->opens(u"mergeCell") ? parseCellRange(token->value("ref")).second
                                                                 : CellPosition{-1, -1};
            last.row >= firstRow)
            free = std::max(free, last.column + 1);
    }
    return free;
}

/// Adds two columns to the token's range, if that ends right before `column`.
void widenRange(XmlToken &token, int column)
{
    const auto [first, last] = parseCellRange(token.value("ref"));
    if (!token.value("ref").isEmpty() && last.column == column - 1 && last.row < maxSheetRows)
        token.set("ref", referenceOf(first) + u':' + referenceOf({last.row, column + 1}));
}

class SheetAnnotator {
public:
    SheetAnnotator(const SheetPart &sheet, const AnnotatedColumns &columns, int column)
        : m_xml(sheet.xml), m_sheet(sheet), m_columns(columns), m_column(column)
    {
    }

    Fallible<QByteArray> annotate();

private:
    void beginRow(XmlToken &row);
    /// Returns true if it has written the cell. A formula is never overwritten.
    bool replacesCell(const XmlToken &cell);
    void writeCellsBefore(int column, const XmlToken &neighbour);
    void writeColumnRange(XmlToken range);
    void writeWidths(const XmlToken &neighbour);

    XmlCopy m_xml;
    const SheetPart &m_sheet;
    const AnnotatedColumns &m_columns;
    int m_column;
    bool m_needsWidths = m_columns.existing < 0;
    CellPosition m_place{-1, -1};
    /// The texts that have yet to be written in this row, by column.
    std::map<int, QString> m_texts;
    /// The new headings get the style of the one before them.
    QString m_headingStyle;
};

Fallible<QByteArray> SheetAnnotator::annotate()
{
    while (auto token = m_xml.read()) {
        followPosition(*token, m_place);
        if (token->opens(u"dimension") || token->opens(u"autoFilter")) {
            widenRange(*token, m_column);
        } else if (token->opens(u"col") && m_columns.existing < 0) {
            writeColumnRange(*token);
            continue;
        } else if (token->closes(u"cols")) {
            writeWidths(*token);
        } else if (token->opens(u"sheetData") && m_needsWidths) {
            m_xml.write(token->sibling("cols"));
            writeWidths(*token);
            m_xml.write({QXmlStreamReader::EndElement});
        } else if (token->opens(u"row")) {
            beginRow(*token);
        } else if (token->closes(u"row") || token->opens(u"extLst")) {
            writeCellsBefore(maxListColumns, *token);
        } else if (token->opens(u"c") && replacesCell(*token)) {
            continue;
        }
        m_xml.write(*token);
    }
    return m_xml.result();
}

void SheetAnnotator::beginRow(XmlToken &row)
{
    m_headingStyle.clear();
    const auto found = m_columns.ofLine.constFind(m_place.row + 1);
    const auto endsWithTotalsHere = [&](const SheetTable &table) {
        return table.hasTotals && table.last.row == m_place.row;
    };
    if (found == m_columns.ofLine.cend() || std::ranges::any_of(m_sheet.tables, endsWithTotalsHere))
        return;
    m_texts = {{m_column, found->check}, {m_column + 1, found->note}};
    // This hint says which columns the row uses.
    row.remove("spans");
}

bool SheetAnnotator::replacesCell(const XmlToken &cell)
{
    writeCellsBefore(m_place.column, cell);
    if (m_place.row + 1 == m_columns.headerLine && m_place.column < m_column)
        m_headingStyle = cell.value("s");
    const auto text = m_texts.extract(m_place.column);
    if (text.empty())
        return false;
    const QList<XmlToken> content = m_xml.readContent();
    if (std::ranges::any_of(content, [](const XmlToken &token) { return token.opens(u"f"); }))
        m_xml.writeAll(QList{cell} + content);
    else
        m_xml.writeTextCell(cell, text.mapped());
    return true;
}

void SheetAnnotator::writeCellsBefore(int column, const XmlToken &neighbour)
{
    while (!m_texts.empty() && m_texts.begin()->first < column) {
        const auto text = m_texts.extract(m_texts.begin());
        XmlToken cell = neighbour.sibling("c");
        cell.set("r", referenceOf({m_place.row, text.key()}));
        if (!m_headingStyle.isEmpty())
            cell.set("s", m_headingStyle);
        if (!text.mapped().isEmpty())
            m_xml.writeTextCell(cell, text.mapped());
    }
}

/// Leaves the two new columns out of the range, which may be a hidden one.
void SheetAnnotator::writeColumnRange(XmlToken range)
{
    m_xml.readContent();
    const int min = range.value("min").toInt();
    const int max = range.value("max").toInt();
    const auto writePart = [&](int from, int to) {
        range.set("min", QString::number(from));
        range.set("max", QString::number(to));
        if (from <= to)
            m_xml.writeElement(range);
    };
    // These numbers count from 1.
    writePart(min, std::min(max, m_column));
    if (max > m_column)
        writeWidths(range);
    writePart(std::max(min, m_column + 3), max);
}

void SheetAnnotator::writeWidths(const XmlToken &neighbour)
{
    if (!std::exchange(m_needsWidths, false))
        return;
    for (const auto &[number, width] : {std::pair(m_column + 1, 14), std::pair(m_column + 2, 70)}) {
        XmlToken column = neighbour.sibling("col");
        column.set("min", QString::number(number));
        column.set("max", QString::number(number));
        column.set("width", QString::number(width));
        column.set("customWidth", QStringLiteral("1"));
        m_xml.writeElement(column);
    }
}

/// The table takes the new columns in, so that sorting it keeps them with their rows.
Fallible<QByteArray> widenedTable(Package &package, const SheetTable &table)
{
    const Annotation headings = Annotation::headings();
    qint64 lastId = 0;
    return changedPart(package, table.part, [&](XmlToken &token, XmlCopy &xml) {
        if (token.opens(u"table") || token.opens(u"autoFilter") || token.opens(u"sortState"))
            widenRange(token, table.last.column + 1);
        if (token.opens(u"tableColumns"))
            token.set("count", QString::number(table.columnNames.size() + 2));
        if (token.opens(u"tableColumn"))
            lastId = std::max<qint64>(lastId, token.value("id").toUInt());
        if (!token.closes(u"tableColumns"))
            return;
        for (const QString &name : {headings.check, headings.note}) {
            XmlToken column = token.sibling("tableColumn");
            column.set("id", QString::number(++lastId));
            column.set("name", name);
            xml.writeElement(column);
        }
    });
}

bool canTakeColumns(const SheetTable &table, const AnnotatedColumns &columns, int column)
{
    const Annotation headings = Annotation::headings();
    return table.last.column == column - 1 && !table.isQuery &&
           (!table.hasHeader || table.first.row + 1 == columns.headerLine) &&
           !table.columnNames.contains(headings.check, Qt::CaseInsensitive) &&
           !table.columnNames.contains(headings.note, Qt::CaseInsensitive);
}

} // namespace

Fallible<QByteArray> annotateWorkbook(const QByteArray &bytes, const QString &sheet,
                                      const AnnotatedColumns &columns)
{
    auto opened = SheetPart::open(bytes, sheet);
    if (!opened)
        return opened.problem();
    const int column =
        columns.existing >= 0 ? static_cast<int>(columns.existing) : firstFreeColumn(*opened, columns);
    if (column + 2 > maxListColumns)
        return Problem{Text::tr("The sheet has no room for two more columns.")};
    QHash<QString, Fallible<QByteArray>> parts{
        {opened->name, SheetAnnotator(*opened, columns, column).annotate()}};
    for (const SheetTable &table : std::as_const(opened->tables)) {
        if (canTakeColumns(table, columns, column))
            parts.insert(table.part, widenedTable(opened->package, table));
    }
    return withChangedParts(opened->package, parts);
}

} // namespace batchfetch
