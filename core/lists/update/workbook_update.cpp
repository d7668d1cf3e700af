#include "lists/update/list_update.h"

#include <QSet>
#include <QXmlStreamWriter>

namespace batchfetch {
namespace {

/// An XML token that can be changed before it is written again. Namespace prefixes are preserved.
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

    /// Returns std::nullopt at the end or after an error.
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

// Excel reports a workbook as damaged if it exceeds these lengths.
constexpr qsizetype maxFormulaLiteralLength = 255;
constexpr qsizetype maxHyperlinkLength = 2079;

class SheetChanger {
public:
    SheetChanger(const QByteArray &xml, const Package::Relations &relations, CellChanges &changes)
        : m_xml(xml), m_relations(relations), m_changes(changes)
    {
    }

    Fallible<QByteArray> change();
    /// Returns the new hyperlink targets by relationship id.
    [[nodiscard]] const QHash<QString, QString> &newTargets() const { return m_newTargets; }

private:
    void noteArray(const Token &formula);
    bool isInArray(CellPosition place);
    void changeCell(Token cell, CellChange &change);
    bool changeFormula(Token &formula, const CellChange &change);
    void changeHyperlink(Token &hyperlink);
    void writeElement(const Token &element);

    XmlCopy m_xml;
    const Package::Relations &m_relations;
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
        if (token->opens(u"row")) {
            place = parseCellReference(token->value("r"), {place.row + 1, -1});
        } else if (token->opens(u"hyperlink")) {
            changeHyperlink(*token);
        } else if (token->opens(u"f")) {
            noteArray(*token);
        } else if (token->opens(u"c")) {
            place = parseCellReference(token->value("r"), {place.row, place.column + 1});
            const auto change = m_changes.find(place);
            if (change != m_changes.end() && change->second.newLink.size() <= maxHyperlinkLength &&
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
        m_arrays.append(parseCellRange(formula.value("ref")));
}

bool SheetChanger::isInArray(CellPosition place)
{
    m_arrays.removeIf([&](const auto &array) { return array.second.row < place.row; });
    return std::ranges::any_of(m_arrays, [&](const auto &array) {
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
        writeElement(*formula);
        writeElement({QXmlStreamReader::StartElement, cell.prefix() + u'v', {}, text});
    } else {
        Token inner{QXmlStreamReader::StartElement, cell.prefix() + u't', {}, text};
        inner.set("xml:space", QStringLiteral("preserve"));
        m_xml.write({QXmlStreamReader::StartElement, cell.prefix() + QLatin1String("is")});
        writeElement(inner);
        m_xml.write({QXmlStreamReader::EndElement});
    }
    m_xml.write({QXmlStreamReader::EndElement});
}

/// Changes a HYPERLINK formula whose URL is a string literal. Returns false for any other formula.
bool SheetChanger::changeFormula(Token &formula, const CellChange &change)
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

void SheetChanger::changeHyperlink(Token &hyperlink)
{
    const auto id = std::ranges::find_if(
        hyperlink.attributes, [](const auto &each) { return each.qualifiedName().endsWith(u":id"); });
    const QString relation = id == hyperlink.attributes.cend() ? QString() : id->value().toString();
    const QString fragment = hyperlink.value("location");
    const QString target =
        m_relations.value(relation).target + (fragment.isEmpty() ? fragment : u'#' + fragment);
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
        change.isDone = true;
        if (hyperlink.value("display") == change.oldText)
            hyperlink.set("display", change.newText);
    }
}

void SheetChanger::writeElement(const Token &element)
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
