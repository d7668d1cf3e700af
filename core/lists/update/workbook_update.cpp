#include "lists/update/workbook_update.h"

#include "lists/office/cell_text.h"
#include "lists/office/package.h"
#include "lists/office/workbook.h"

#include <QSet>
#include <QXmlStreamWriter>

namespace batchfetch {
namespace {

/// A piece of XML that can be changed before it is written again. Prefixes stay as they are written.
struct Token {
    QXmlStreamReader::TokenType type = QXmlStreamReader::Invalid;
    QString name{};
    QXmlStreamAttributes attributes{};
    QString text{};

    [[nodiscard]] QString prefix() const { return name.first(name.indexOf(u':') + 1); }
    [[nodiscard]] bool opens(QStringView local) const
    {
        return type == QXmlStreamReader::StartElement &&
               QStringView(name).sliced(name.indexOf(u':') + 1) == local;
    }
    [[nodiscard]] QString value(const char *attribute) const
    {
        return attributes.value(QLatin1String(attribute)).toString();
    }
    void set(const char *attribute, const QString &value)
    {
        attributes.removeIf(
            [&](const auto &each) { return each.qualifiedName() == QLatin1String(attribute); });
        attributes.append(QLatin1String(attribute), value);
    }
};

class XmlCopy {
public:
    explicit XmlCopy(const QByteArray &xml) : m_reader(xml)
    {
        m_reader.setNamespaceProcessing(false);
        m_writer.writeStartDocument(QStringLiteral("1.0"), true);
    }

    /// Nothing at the end.
    std::optional<Token> read()
    {
        if (m_reader.readNext() == QXmlStreamReader::EndDocument || m_reader.hasError())
            return std::nullopt;
        return Token{m_reader.tokenType(), m_reader.qualifiedName().toString(), m_reader.attributes(),
                     m_reader.text().toString()};
    }
    void write(const Token &token)
    {
        if (token.type == QXmlStreamReader::StartElement) {
            m_writer.writeStartElement(token.name);
            for (const QXmlStreamAttribute &each : token.attributes)
                m_writer.writeAttribute(each.qualifiedName().toString(), each.value().toString());
        } else if (token.type == QXmlStreamReader::EndElement) {
            m_writer.writeEndElement();
        } else if (token.type == QXmlStreamReader::Characters) {
            m_writer.writeCharacters(token.text);
        }
    }
    [[nodiscard]] Fallible<QByteArray> result() const
    {
        return m_reader.hasError() || m_writer.hasError() ? Fallible<QByteArray>(damagedWorkbook())
                                                          : m_written;
    }

private:
    QXmlStreamReader m_reader;
    QByteArray m_written;
    QXmlStreamWriter m_writer{&m_written};
};

// Beyond these, Excel takes a workbook for damaged.
constexpr qsizetype longestFormulaLiteral = 255;
constexpr qsizetype longestHyperlink = 2079;

class SheetChanger {
public:
    SheetChanger(const QByteArray &xml, const Package::Relations &relations, CellChanges &changes)
        : m_xml(xml), m_relations(relations), m_changes(changes)
    {
    }

    Fallible<QByteArray> change();
    /// By the ids of their relations.
    [[nodiscard]] const QHash<QString, QString> &newTargets() const { return m_newTargets; }

private:
    void noteArray(const Token &formula);
    bool isInArray(CellPlace place);
    void changeCell(Token cell, CellChange &change);
    bool changeFormula(Token &formula, const CellChange &change);
    void changeHyperlink(Token &hyperlink);
    void writeWhole(const Token &element);

    XmlCopy m_xml;
    const Package::Relations &m_relations;
    CellChanges &m_changes;
    /// Of the formulas that fill further cells, which do not say so themselves.
    QList<std::pair<CellPlace, CellPlace>> m_arrays;
    QSet<QString> m_changedSharedFormulas;
    QHash<QString, QString> m_newTargets;
};

Fallible<QByteArray> SheetChanger::change()
{
    CellPlace place{-1, -1};
    while (auto token = m_xml.read()) {
        if (token->opens(u"row")) {
            place = placeOf(token->value("r"), {place.row + 1, -1});
        } else if (token->opens(u"hyperlink")) {
            changeHyperlink(*token);
        } else if (token->opens(u"f")) {
            noteArray(*token);
        } else if (token->opens(u"c")) {
            place = placeOf(token->value("r"), {place.row, place.column + 1});
            const auto change = m_changes.find(place);
            if (change != m_changes.end() && change->second.newLink.size() <= longestHyperlink &&
                !isInArray(place)) {
                changeCell(*token, change->second);
                continue;
            }
        }
        m_xml.write(*token);
    }
    return m_xml.result();
}

void SheetChanger::noteArray(const Token &formula)
{
    if (formula.value("t") == u"array")
        m_arrays.append(cornersOf(formula.value("ref")));
}

bool SheetChanger::isInArray(CellPlace place)
{
    m_arrays.removeIf([&](const auto &array) { return array.second.row < place.row; });
    return std::any_of(m_arrays.cbegin(), m_arrays.cend(), [&](const auto &array) {
        return array.first.column <= place.column && place.column <= array.second.column;
    });
}

void SheetChanger::changeCell(Token cell, CellChange &change)
{
    QList<Token> content;
    std::optional<Token> formula;
    bool isInFormula = false;
    for (int depth = 1; depth > 0;) {
        const Token token = content.emplaceBack(m_xml.read().value_or(Token{QXmlStreamReader::EndElement}));
        depth += token.type == QXmlStreamReader::StartElement ? 1 : 0;
        depth -= token.type == QXmlStreamReader::EndElement ? 1 : 0;
        isInFormula = token.opens(u"f") || (isInFormula && depth > 1);
        if (token.opens(u"f"))
            formula = token;
        else if (isInFormula)
            formula->text += token.text;
    }
    if (formula)
        noteArray(*formula);
    if (formula ? !changeFormula(*formula, change) : change.newText == change.oldText) {
        for (const Token &token : QList{cell} + content)
            m_xml.write(token);
        return;
    }
    change.isDone = true;
    // Other cells may share the old string, so this one gets a text of its own.
    cell.set("t", formula ? QStringLiteral("str") : QStringLiteral("inlineStr"));
    m_xml.write(cell);
    const QString text = escapedCellText(change.newText);
    if (formula) {
        writeWhole(*formula);
        writeWhole({QXmlStreamReader::StartElement, cell.prefix() + u'v', {}, text});
    } else {
        Token inner{QXmlStreamReader::StartElement, cell.prefix() + u't', {}, text};
        inner.set("xml:space", QStringLiteral("preserve"));
        m_xml.write({QXmlStreamReader::StartElement, cell.prefix() + QLatin1String("is")});
        writeWhole(inner);
        m_xml.write({QXmlStreamReader::EndElement});
    }
    m_xml.write({QXmlStreamReader::EndElement});
}

/// Only a HYPERLINK that has its address written out.
bool SheetChanger::changeFormula(Token &formula, const CellChange &change)
{
    const QString shared = formula.value("si");
    if (formula.text.isEmpty())
        return m_changedSharedFormulas.contains(shared);
    if (literalLinkOf(formula.text) != change.oldLink ||
        std::max(change.newLink.size(), change.newText.size()) > longestFormulaLiteral)
        return false;
    formula.text.replace(inQuotes(change.oldLink), inQuotes(change.newLink));
    formula.text.replace(inQuotes(change.oldText), inQuotes(change.newText));
    if (!shared.isEmpty())
        m_changedSharedFormulas.insert(shared);
    return true;
}

void SheetChanger::changeHyperlink(Token &hyperlink)
{
    const auto id = std::find_if(hyperlink.attributes.cbegin(), hyperlink.attributes.cend(),
                                 [](const auto &each) { return each.qualifiedName().endsWith(u":id"); });
    const QString relation = id == hyperlink.attributes.cend() ? QString() : id->value().toString();
    const QString fragment = hyperlink.value("location");
    const QString target =
        m_relations.value(relation).target + (fragment.isEmpty() ? fragment : u'#' + fragment);
    const auto [first, last] = cornersOf(hyperlink.value("ref"));
    for (auto each = m_changes.lower_bound(first); each != m_changes.end() && !(last < each->first); ++each) {
        auto &[place, change] = *each;
        if (place.column < first.column || place.column > last.column || change.oldLink != target ||
            change.newLink.size() > longestHyperlink)
            continue;
        // A text that has been left keeps its link.
        if (!change.isDone && change.newText != change.oldText)
            continue;
        m_newTargets.insert(relation,
                            fragment.isEmpty() ? change.newLink : change.newLink.section(u'#', 0, 0));
        change.isDone = true;
        if (hyperlink.value("display") == change.oldText)
            hyperlink.set("display", change.newText);
    }
}

void SheetChanger::writeWhole(const Token &element)
{
    m_xml.write(element);
    m_xml.write({QXmlStreamReader::Characters, {}, {}, element.text});
    m_xml.write({QXmlStreamReader::EndElement});
}

Fallible<QByteArray> withTargets(const QByteArray &relations, const QHash<QString, QString> &targets)
{
    XmlCopy xml(relations);
    while (auto token = xml.read()) {
        if (token->opens(u"Relationship") && targets.contains(token->value("Id")))
            token->set("Target", targets.value(token->value("Id")));
        xml.write(*token);
    }
    return xml.result();
}

} // namespace

Fallible<QByteArray> changeWorkbook(const QByteArray &bytes, const QString &sheet, CellChanges &changes)
{
    auto package = Package::open(bytes);
    const auto part = package ? partOfSheet(*package, sheet) : package.problem();
    const auto relations = part ? package->relationsOf(*part) : part.problem();
    const auto xml = relations ? package->bytesOf(*part) : relations.problem();
    if (!xml)
        return xml.problem();
    SheetChanger changer(*xml, *relations, changes);
    const auto changed = changer.change();
    if (!changed)
        return changed.problem();
    QHash<QString, QByteArray> parts{{*part, *changed}};
    if (!changer.newTargets().isEmpty()) {
        const QString name = Package::nameOfRelations(*part);
        const auto before = package->bytesOf(name);
        const auto after = before ? withTargets(*before, changer.newTargets()) : before.problem();
        if (!after)
            return after.problem();
        parts.insert(name, *after);
    }
    return package->withParts(parts);
}

} // namespace batchfetch
