#include "lists/update/workbook_update.h"

#include "lists/update/xml_copy.h"

#include <QSet>

namespace batchfetch {
namespace {

// Excel reports a workbook as damaged if it exceeds these lengths.
constexpr qsizetype maxFormulaLiteralLength = 255;
constexpr qsizetype maxHyperlinkLength = 2079;

class SheetChanger {
public:
    SheetChanger(const SheetPart &sheet, CellChanges &changes)
        : m_xml(sheet.xml), m_sheet(sheet), m_changes(changes)
    {
    }

    Fallible<QByteArray> change();
    /// Returns the new hyperlink targets by relationship id.
    [[nodiscard]] const QHash<QString, QString> &newTargets() const { return m_newTargets; }

private:
    void noteArray(const XmlToken &formula);
    bool isInArray(CellPosition place);
    [[nodiscard]] bool isTableHeader(CellPosition place) const;
    void changeCell(XmlToken cell, CellChange &change);
    bool changeFormula(XmlToken &formula, const CellChange &change);
    void changeHyperlink(XmlToken &hyperlink);

    XmlCopy m_xml;
    const SheetPart &m_sheet;
    CellChanges &m_changes;
    /// The ranges of array formulas. Only the first cell of such a range contains the formula.
    QList<std::pair<CellPosition, CellPosition>> m_arrays;
    QSet<QString> m_changedSharedFormulas;
    QHash<QString, QString> m_newTargets;
};

Fallible<QByteArray> SheetChanger::change()
{
    CellPosition place{-1, -1};
    while (auto token = m_xml.read()) {
        followPosition(*token, place);
        if (token->opens(u"hyperlink")) {
            changeHyperlink(*token);
        } else if (token->opens(u"f")) {
            noteArray(*token);
        } else if (token->opens(u"c")) {
            const auto change = m_changes.find(place);
            if (change != m_changes.end() && change->second.newLink.size() <= maxHyperlinkLength &&
                !isInArray(place) && !isTableHeader(place)) {
                changeCell(*token, change->second);
                continue;
            }
        }
        m_xml.write(*token);
    }
    return m_xml.result();
}

void SheetChanger::noteArray(const XmlToken &formula)
{
    if (formula.value("t") == u"array")
        m_arrays.append(parseCellRange(formula.value("ref")));
}

bool SheetChanger::isInArray(CellPosition place)
{
    m_arrays.removeIf([&](const auto &array) { return array.second.row < place.row; });
    return std::ranges::any_of(m_arrays, [&](const auto &array) {
        return array.first.column <= place.column && place.column <= array.second.column;
    });
}

bool SheetChanger::isTableHeader(CellPosition place) const
{
    return std::ranges::any_of(m_sheet.tables, [&](const SheetTable &table) {
        return table.hasHeader && table.first.row == place.row && table.first.column <= place.column &&
               place.column <= table.last.column;
    });
}

void SheetChanger::changeCell(XmlToken cell, CellChange &change)
{
    const QList<XmlToken> content = m_xml.readContent();
    std::optional<XmlToken> formula;
    bool isInFormula = false;
    for (const XmlToken &token : content) {
        isInFormula = token.opens(u"f") || (isInFormula && !token.closes(u"f"));
        if (token.opens(u"f"))
            formula = token;
        else if (isInFormula)
            formula->text += token.text;
    }
    if (formula)
        noteArray(*formula);
    if (formula ? !changeFormula(*formula, change) : change.newText == change.oldText)
        return m_xml.writeAll(QList{cell} + content);
    change.isDone = true;
    // Other cells may share the old string, so this one gets a text of its own.
    if (!formula)
        return m_xml.writeTextCell(cell, change.newText);
    cell.set("t", QStringLiteral("str"));
    XmlToken value = cell.sibling("v");
    value.text = escapedCellText(change.newText);
    m_xml.write(cell);
    m_xml.writeElement(*formula);
    m_xml.writeElement(value);
    m_xml.write({QXmlStreamReader::EndElement});
}

/// Changes a HYPERLINK formula whose URL is a string literal. Returns false for any other formula.
bool SheetChanger::changeFormula(XmlToken &formula, const CellChange &change)
{
    const QString shared = formula.value("si");
    if (formula.text.isEmpty())
        return m_changedSharedFormulas.contains(shared);
    if (literalLinkOf(formula.text) != change.oldLink ||
        std::max(change.newLink.size(), change.newText.size()) > maxFormulaLiteralLength)
        return false;
    formula.text.replace(inQuotes(change.oldLink), inQuotes(change.newLink));
    formula.text.replace(inQuotes(change.oldText), inQuotes(change.newText));
    if (!shared.isEmpty())
        m_changedSharedFormulas.insert(shared);
    return true;
}

void SheetChanger::changeHyperlink(XmlToken &hyperlink)
{
    const auto id = std::ranges::find_if(
        hyperlink.attributes, [](const auto &each) { return each.qualifiedName().endsWith(u":id"); });
    const QString relation = id == hyperlink.attributes.cend() ? QString() : id->value().toString();
    const QString fragment = hyperlink.value("location");
    const QString target =
        m_sheet.relations.value(relation).target + (fragment.isEmpty() ? fragment : u'#' + fragment);
    const auto [first, last] = parseCellRange(hyperlink.value("ref"));
    for (auto each = m_changes.lower_bound(first); each != m_changes.end() && !(last < each->first); ++each) {
        auto &[place, change] = *each;
        if (place.column < first.column || place.column > last.column || change.oldLink != target ||
            change.newLink.size() > maxHyperlinkLength)
            continue;
        // If the cell's text could not be changed, its hyperlink stays too.
        if (!change.isDone && change.newText != change.oldText)
            continue;
        m_newTargets.insert(relation,
                            fragment.isEmpty() ? change.newLink : change.newLink.section(u'#', 0, 0));
        if (!fragment.isEmpty() && change.newLink.contains(u'#'))
            hyperlink.set("location", change.newLink.section(u'#', 1));
        else
            hyperlink.remove("location");
        change.isDone = true;
        if (hyperlink.value("display") == change.oldText)
            hyperlink.set("display", change.newText);
    }
}

/// Other cells may have been computed from the URLs that have changed. Their stored values are kept, since
/// previews and scripts show nothing else.
Fallible<QByteArray> withRecalculation(Package &package, const QString &workbookPart)
{
    // The schema requires calcPr to come before these.
    const QList<QStringView> later =
        QStringView(u"oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes webPublishing "
                    "fileRecoveryPr webPublishObjects extLst")
            .split(u' ');
    bool isSet = false;
    return changedPart(package, workbookPart,
                       [&, isAfterSheets = false](XmlToken &token, XmlCopy &xml) mutable {
                           isAfterSheets = isAfterSheets || token.closes(u"sheets");
                           const bool isOwn = token.opens(u"calcPr");
                           if (!isAfterSheets || isSet ||
                               !(isOwn || token.closes(u"workbook") || later.contains(token.localName())))
                               return;
                           isSet = true;
                           XmlToken added = token.sibling("calcPr");
                           (isOwn ? token : added).set("fullCalcOnLoad", QStringLiteral("1"));
                           if (!isOwn)
                               xml.writeElement(added);
                       });
}

/// LibreOffice ignores a request to recalculate if the workbook says that Excel or LibreOffice has saved it.
Fallible<QByteArray> withOurNameAsApplication(Package &package, const QString &propertiesPart)
{
    return changedPart(package, propertiesPart, [isName = false](XmlToken &token, XmlCopy & /*xml*/) mutable {
        if (std::exchange(isName, token.opens(u"Application")))
            token.text = QStringLiteral("BatchFetch");
    });
}

void readTableDefinition(XmlReader &xml, SheetTable &table)
{
    std::tie(table.first, table.last) = parseCellRange(xml.attribute(u"ref"));
    table.hasHeader = xml.attribute(u"headerRowCount") != u"0";
    table.hasTotals = xml.attribute(u"totalsRowCount").toInt() > 0;
    table.isQuery = !xml.attribute(u"tableType").isEmpty() && xml.attribute(u"tableType") != u"worksheet";
    while (xml.nextElementBelow(1)) {
        if (xml.name() == u"tableColumn")
            table.columnNames.append(xml.attribute(u"name").toString());
    }
}

} // namespace

Fallible<SheetPart> SheetPart::open(const QByteArray &bytes, const QString &sheet)
{
    auto package = Package::open(bytes);
    const auto part = package ? partOfSheet(*package, sheet) : package.problem();
    const auto relations = part ? package->relationsOf(*part) : part.problem();
    const auto xml = relations ? package->bytesOf(*part) : relations.problem();
    if (!xml)
        return xml.problem();
    SheetPart opened{*package, *part, *xml, *relations};
    for (const Package::Relation &relation : *relations) {
        if (relation.kind != u"table" || !opened.package.has(relation.target))
            continue;
        SheetTable &table = opened.tables.emplaceBack(SheetTable{relation.target});
        if (auto problem = opened.package.read(
                table.part, [&](XmlReader &reader) { readTableDefinition(reader, table); }))
            return *problem;
    }
    return opened;
}

Fallible<QByteArray> changeWorkbook(const QByteArray &bytes, const QString &sheet, CellChanges &changes)
{
    auto opened = SheetPart::open(bytes, sheet);
    if (!opened)
        return opened.problem();
    Package &package = opened->package;
    SheetChanger changer(*opened, changes);
    const auto changed = changer.change();
    const auto top = changed ? package.relationsOf({}) : changed.problem();
    if (!top)
        return top.problem();
    QHash<QString, Fallible<QByteArray>> parts{{opened->name, changed}};
    const QString workbook = targetOfKind(*top, u"officeDocument");
    parts.insert(workbook, withRecalculation(package, workbook));
    if (const QString properties = targetOfKind(*top, u"extended-properties"); package.has(properties))
        parts.insert(properties, withOurNameAsApplication(package, properties));
    if (const QHash<QString, QString> &targets = changer.newTargets(); !targets.isEmpty()) {
        const QString name = Package::nameOfRelations(opened->name);
        parts.insert(name, changedPart(package, name, [&](XmlToken &token, XmlCopy & /*xml*/) {
                         if (token.opens(u"Relationship") && targets.contains(token.value("Id")))
                             token.set("Target", targets.value(token.value("Id")));
                     }));
    }
    return withChangedParts(package, parts);
}

} // namespace batchfetch
