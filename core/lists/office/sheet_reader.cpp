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
        return damagedWorkbook();
    return std::move(reader.sheet);
}

} // namespace batchfetch
