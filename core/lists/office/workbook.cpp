#include "lists/office/workbook.h"

#include "lists/formats/table/table.h"

#include <functional>

namespace batchfetch {
namespace {

constexpr QByteArrayView compoundFileMark = "\xd0\xcf\x11\xe0";

Problem whyNotCompoundFile(const QByteArray &bytes)
{
    const QStringView stream = u"EncryptedPackage";
    if (bytes.contains(QByteArrayView(reinterpret_cast<const char *>(stream.data()), stream.size() * 2)))
        return {
            Text::tr("This file is locked with a password. Save a copy without one, such as .xlsx or CSV.")};
    return {Text::tr("This is an old Office file such as .xls or .doc, or a locked one. Save it as .xlsx or "
                     "CSV, or as .docx or .pptx.")};
}

Problem whyNotWorkbook(const Package &package)
{
    if (package.has(QStringLiteral("mimetype")) && package.has(QStringLiteral("content.xml")))
        return {Text::tr("This is an OpenDocument file such as .ods. Save it as .xlsx or CSV.")};
    return {Text::tr("This is a zip file, but not an .xlsx workbook. Save it as .xlsx or CSV, or unpack the "
                     "list from it.")};
}

class Workbook {
public:
    explicit Workbook(Package package) : m_package(std::move(package)) {}

    std::optional<Problem> readOutline();
    Fallible<ListText> sheetNamed(const QString &wanted);
    Fallible<ListText> firstSheetWithUrls();
    [[nodiscard]] QString partOf(const QString &sheet) const
    {
        return m_sheets.value(names().indexOf(sheet)).part;
    }

private:
    struct Sheet {
        QString name;
        /// It is empty for a sheet without cells, such as a chart.
        QString part;
        bool isHidden = false;
    };

    void readSheetList(XmlReader &xml, const Package::Relations &relations);
    Fallible<ReadSheet> read(const Sheet &sheet);
    [[nodiscard]] Fallible<ListText> textOf(const ReadSheet &read, qsizetype index) const;
    [[nodiscard]] QStringList names() const;
    [[nodiscard]] QString listed(qsizetype except = -1) const;

    Package m_package;
    SharedParts m_shared;
    QList<Sheet> m_sheets;
};

std::optional<Problem> Workbook::readOutline()
{
    const auto top = m_package.relationsOf({});
    if (!top)
        return top.problem();
    const QString part = targetOfKind(*top, u"officeDocument");
    if (part.isEmpty() || part.endsWith(u".bin"))
        return whyNotWorkbook(m_package);
    const auto relations = m_package.relationsOf(part);
    if (!relations)
        return relations.problem();
    if (auto problem = m_package.read(part, [&](XmlReader &xml) { readSheetList(xml, *relations); }))
        return problem;
    if (m_sheets.isEmpty())
        return whyNotWorkbook(m_package);
    for (const auto &[kind, read] : {std::pair(u"sharedStrings", &SharedParts::readStrings),
                                     std::pair(u"styles", &SharedParts::readStyles)}) {
        // Some programs refer to a part but omit it when it would be empty.
        const QString shared = targetOfKind(*relations, kind);
        if (auto problem = m_package.has(shared) ? m_package.read(shared, std::bind_front(read, &m_shared))
                                                 : std::nullopt)
            return problem;
    }
    return std::nullopt;
}

void Workbook::readSheetList(XmlReader &xml, const Package::Relations &relations)
{
    while (xml.nextElementBelow(1)) {
        if (xml.name() == u"workbookPr" && xml.depth() == 2) {
            m_shared.countsFrom1904 =
                xml.attribute(u"date1904") == u"1" || xml.attribute(u"date1904") == u"true";
        } else if (xml.name() == u"sheet") {
            const Package::Relation relation = relations.value(xml.attribute(u"id").toString());
            const QString name = unescapedCellText(xml.attribute(u"name").toString());
            m_sheets.append({name.isEmpty() ? QString::number(m_sheets.size() + 1) : name,
                             relation.kind == u"worksheet" ? relation.target : QString(),
                             xml.attribute(u"state").endsWith(u"hidden", Qt::CaseInsensitive)});
        }
    }
}

Fallible<ListText> Workbook::sheetNamed(const QString &wanted)
{
    // Names take precedence over numbers, because a sheet may be called 2.
    qsizetype index = findName(names(), wanted);
    if (index < 0)
        index = wanted.toLongLong() > 0 ? wanted.toLongLong() - 1 : -1;
    if (index < 0 || index >= m_sheets.size())
        return Problem{
            Text::tr("There is no sheet “%1”; the sheets are: %2.").arg(excerpt(wanted), listed())};
    const auto sheet = read(m_sheets.at(index));
    return sheet ? textOf(*sheet, index) : sheet.problem();
}

Fallible<ListText> Workbook::firstSheetWithUrls()
{
    // If no sheet has URLs, one is still returned, so that the table reader can list its columns in the
    // error.
    std::optional<ReadSheet> best;
    qsizetype bestIndex = 0;
    auto bestUrls = SheetCells::Urls::None;
    for (qsizetype index = 0; index < m_sheets.size() && bestUrls != SheetCells::Urls::Certainly; ++index) {
        if (m_sheets.at(index).isHidden)
            continue;
        auto sheet = read(m_sheets.at(index));
        if (!sheet)
            return sheet.problem();
        if (const auto urls = sheet->cells.urls(); !best || best->cells.isEmpty() || urls > bestUrls) {
            best.emplace(std::move(*sheet));
            bestIndex = index;
            bestUrls = urls;
        }
    }
    return best ? textOf(*best, bestIndex) : sheetNamed(m_sheets.first().name);
}

Fallible<ReadSheet> Workbook::read(const Sheet &sheet)
{
    return sheet.part.isEmpty() ? ReadSheet{SheetCells(m_shared.texts)}
                                : readSheet(m_package, sheet.part, m_shared);
}

Fallible<ListText> Workbook::textOf(const ReadSheet &read, qsizetype index) const
{
    auto text = read.cells.text();
    if (!text)
        return text.problem();
    ListText list{.text = std::move(*text), .sheet = m_sheets[index].name, .sheets = names()};
    if (m_sheets.size() > 1) {
        list.notices.append(Text::tr("Only the sheet “%1” is read. Other sheets: %2.")
                                .arg(excerpt(list.sheet, 60), listed(index)));
    }
    addCountNotice(
        list.notices, read.formulasWithoutValue,
        Text::tr("%1 formula has no stored value. Open the workbook in a spreadsheet, and save it again."),
        Text::tr("%1 formulas have no stored value. Open the workbook in a spreadsheet, and save it again."));
    addCountNotice(list.notices, read.linksOnShapes, Text::tr("Skipped %1 link on a shape or a picture."),
                   Text::tr("Skipped %1 links on shapes or pictures."));
    return list;
}

QStringList Workbook::names() const
{
    QStringList all;
    for (const Sheet &sheet : m_sheets)
        all.append(sheet.name);
    return all;
}

QString Workbook::listed(qsizetype except) const
{
    QStringList shown;
    for (qsizetype index = 0; index < m_sheets.size(); ++index) {
        if (const Sheet &sheet = m_sheets[index]; index != except)
            shown.append((sheet.isHidden ? Text::tr("“%1” (hidden)") : Text::tr("“%1”")).arg(sheet.name));
    }
    return listedNames(shown);
}

} // namespace

bool mayBeWorkbook(const QByteArray &bytes)
{
    return bytes.startsWith("PK\x03\x04") || bytes.startsWith(compoundFileMark);
}

Fallible<QString> partOfSheet(const Package &package, const QString &sheet)
{
    Workbook workbook(package);
    if (auto problem = workbook.readOutline())
        return *problem;
    return workbook.partOf(sheet);
}

Fallible<ListText> readWorkbook(const QByteArray &bytes, const QString &wanted)
{
    auto package = bytes.startsWith(compoundFileMark) ? whyNotCompoundFile(bytes) : Package::open(bytes);
    if (!package)
        return package.problem();
    Workbook workbook(std::move(*package));
    if (auto problem = workbook.readOutline())
        return *problem;
    return wanted.isEmpty() ? workbook.firstSheetWithUrls() : workbook.sheetNamed(wanted);
}

} // namespace batchfetch
