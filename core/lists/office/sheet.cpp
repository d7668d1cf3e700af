#include "base/url/host.h"
#include "base/url/web_url.h"
#include "lists/formats/table/table.h"
#include "lists/office/workbook.h"

namespace batchfetch {
namespace {

enum class CellType { Number, Shared, Flag, IsoDate, Text };

CellType cellTypeNamed(QStringView name)
{
    switch (name.size() == 1 ? name.front().unicode() : u' ') {
    case u'n': return CellType::Number;
    case u's': return CellType::Shared;
    case u'b': return CellType::Flag;
    case u'd': return CellType::IsoDate;
    default: return CellType::Text;
    }
}

/// Joins the runs of a rich text, and skips its phonetic hints.
QString readRichText(XmlReader &xml)
{
    QString text;
    for (const int outer = xml.depth(); xml.nextElementBelow(outer);) {
        if (xml.name() == u"t")
            text += unescapedCellText(xml.readText());
        else if (xml.name() != u"r")
            xml.skip();
    }
    return text;
}

class SheetReader {
public:
    SheetReader(SharedParts &shared, const Package::Relations &relations)
        : sheet{SheetCells(shared.texts)}, m_shared(shared), m_relations(relations)
    {
    }

    void read(XmlReader &xml);

    ReadSheet sheet;
    bool isDamaged = false;

private:
    void readCell(XmlReader &xml);
    TextPool::Span readFormulaLink(XmlReader &xml);
    TextPool::Span textOf(const QString &value, CellType type, qsizetype style);
    void readHyperlink(const XmlReader &xml);
    bool isOnSheet(CellPosition place);

    SharedParts &m_shared;
    const Package::Relations &m_relations;
    CellPosition m_last{-1, -1};
    QHash<int, TextPool::Span> m_linksOfSharedFormulas;
    qsizetype m_linkCharacters = 0;
};

void SheetReader::read(XmlReader &xml)
{
    while (!isDamaged && xml.nextElementBelow(1)) {
        const QStringView name = xml.name();
        if (name == u"c")
            readCell(xml);
        else if (name == u"row")
            m_last = parseCellReference(xml.attribute(u"r"), {m_last.row + 1, -1});
        else if (name == u"hyperlink")
            readHyperlink(xml);
        else if (name != u"sheetData" && name != u"hyperlinks")
            xml.skip();
    }
}

void SheetReader::readCell(XmlReader &xml)
{
    ++m_last.column;
    CellType type = CellType::Number;
    qsizetype style = 0;
    for (const QXmlStreamAttribute &attribute : xml.attributes()) {
        const QStringView name = attribute.qualifiedName();
        if (name == u"r")
            m_last = parseCellReference(attribute.value(), m_last);
        else if (name == u"t")
            type = cellTypeNamed(attribute.value());
        else if (name == u"s")
            style = attribute.value().toInt();
    }
    TextPool::Span text;
    TextPool::Span link;
    bool lacksValue = false;
    while (xml.nextElement()) {
        if (xml.name() == u"v") {
            text = textOf(xml.readText(), type, style);
            lacksValue = lacksValue && text.size == 0 && type != CellType::Text;
        } else if (xml.name() == u"is") {
            text = m_shared.texts.add(readRichText(xml));
        } else if (xml.name() == u"f") {
            link = readFormulaLink(xml);
            lacksValue = link.size == 0;
        } else {
            xml.skip();
        }
    }
    sheet.formulasWithoutValue += lacksValue && text.size == 0 ? 1 : 0;
    if (isOnSheet(m_last))
        sheet.cells.add(m_last, text, link);
}

TextPool::Span SheetReader::readFormulaLink(XmlReader &xml)
{
    const int shared = xml.attribute(u"t") == u"shared" ? xml.attribute(u"si").toInt() : -1;
    const QString formula = xml.readText();
    if (formula.isEmpty())
        return m_linksOfSharedFormulas.value(shared);
    const TextPool::Span link = m_shared.texts.add(literalLinkOf(formula));
    if (shared >= 0 && link.size > 0)
        m_linksOfSharedFormulas.insert(shared, link);
    return link;
}

TextPool::Span SheetReader::textOf(const QString &value, CellType type, qsizetype style)
{
    TextPool &texts = m_shared.texts;
    if (value.isEmpty())
        return {};
    if (type == CellType::Shared) {
        bool isNumber = false;
        const std::size_t index = value.toUInt(&isNumber);
        isDamaged = isDamaged || !isNumber || index >= m_shared.strings.size();
        return isDamaged ? TextPool::Span() : m_shared.strings[index];
    }
    if (type == CellType::Flag)
        return texts.add(value == u"1" || value == u"true" ? QStringView(u"TRUE") : QStringView(u"FALSE"));
    if (type == CellType::IsoDate)
        return texts.add(textOfIsoDate(value));
    if (type == CellType::Text)
        return texts.add(unescapedCellText(value));
    const bool hasStyle = style >= 0 && style < std::ssize(m_shared.formatOfStyle);
    const NumberFormat format = hasStyle ? m_shared.formatOfStyle[style] : NumberFormat();
    return texts.add(textOfNumber(value, format, m_shared.countsFrom1904));
}

void SheetReader::readHyperlink(const XmlReader &xml)
{
    // A hyperlink without a relationship leads to another cell.
    QString target = m_relations.value(xml.attribute(u"id").toString()).target;
    if (target.isEmpty())
        return;
    if (const QStringView fragment = xml.attribute(u"location"); !fragment.isEmpty())
        target.append(u'#').append(fragment);
    const auto [first, last] = parseCellRange(xml.attribute(u"ref"));
    // The total is limited, because any number of hyperlinks may share one long target.
    m_linkCharacters += target.size();
    isDamaged = isDamaged || m_linkCharacters > maxListBytes / 2;
    if (isOnSheet(first))
        sheet.cells.addHyperlink(first, last, m_shared.texts.add(target));
}

bool SheetReader::isOnSheet(CellPosition place)
{
    isDamaged = isDamaged || place.row < 0 || place.row >= maxSheetRows || place.column >= maxListColumns;
    return !isDamaged;
}

} // namespace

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

void SharedParts::readStrings(XmlReader &xml)
{
    while (xml.nextElement()) {
        if (xml.name() == u"si")
            strings.push_back(texts.add(readRichText(xml)));
        else
            xml.skip();
    }
}

void SharedParts::readStyles(XmlReader &xml)
{
    QHash<int, NumberFormat> customFormats;
    while (xml.nextElement()) {
        const bool isOfFormats = xml.name() == u"numFmts";
        const bool isOfStyles = xml.name() == u"cellXfs";
        for (; xml.nextElement(); xml.skip()) {
            const int id = xml.attribute(u"numFmtId").toInt();
            if (const QStringView code = xml.attribute(u"formatCode"); isOfFormats)
                customFormats.insert(id, parseNumberFormat(code));
            else if (isOfStyles)
                formatOfStyle.push_back(customFormats.value(id, {kindOfBuiltInFormat(id)}));
        }
    }
}

Fallible<ReadSheet> readSheet(Package &package, const QString &part, SharedParts &shared)
{
    const auto relations = package.relationsOf(part);
    if (!relations)
        return relations.problem();
    SheetReader reader(shared, *relations);
    if (auto problem = package.read(part, [&](XmlReader &xml) { reader.read(xml); }))
        return *problem;
    if (reader.isDamaged || !reader.sheet.cells.finish())
        return damagedOfficeFile();
    const QString drawing = targetOfKind(*relations, u"drawing");
    const auto ofDrawing = drawing.isEmpty() ? Package::Relations() : package.relationsOf(drawing);
    if (!ofDrawing)
        return ofDrawing.problem();
    reader.sheet.linksOnShapes = std::ranges::count_if(
        *ofDrawing, [](const Package::Relation &relation) { return startsWithHttp(relation.target); });
    return std::move(reader.sheet);
}

} // namespace batchfetch
