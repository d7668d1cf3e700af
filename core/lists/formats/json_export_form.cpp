#include "lists/formats/json_export_form.h"

#include "lists/formats/line_form.h"
#include "lists/formats/own_export.h"
#include "lists/formats/table_form.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSet>

namespace batchfetch {
namespace {

QJsonObject objectOfLine(QStringView line)
{
    return line.startsWith(u'{') ? QJsonDocument::fromJson(line.toUtf8()).object() : QJsonObject();
}

bool isOurFirstLine(const QJsonObject &object)
{
    const bool hasOurKeys =
        object.contains(u"verdict") || object.contains(u"request_url") || object.size() == 2;
    return hasOurKeys && !object[u"columns"].toObject().isEmpty();
}

/// The keys that follow "columns" in a line, as they stand there. QJsonObject sorts them.
QStringList keysAfterColumns(const QString &line)
{
    static const QRegularExpression jsonString(QStringLiteral(R"(("(?:[^"\\]++|\\.)*+")\s*+(:?))"));
    QStringList keys;
    for (const QRegularExpressionMatch &match : jsonString.globalMatch(line)) {
        if (match.capturedLength(2) > 0)
            keys.append(QJsonDocument::fromJson('[' + match.capturedView(1).toUtf8() + ']')[0].toString());
    }
    return keys.mid(keys.indexOf(u"columns") + 1);
}

/// Another program may have written the line again, with numbers for cells.
QString cellText(const QJsonValue &value)
{
    return value.isNull() || value.isUndefined() ? QString() : value.toVariant().toString();
}

class JsonExportReader {
public:
    /// Returns false if the line is no row of an export.
    bool read(QStringView line, int number)
    {
        const QJsonObject object = objectOfLine(line);
        const QJsonValue url = object[u"url"];
        const QJsonObject cells = object[u"columns"].toObject();
        if ((!url.isString() && !url.isNull()) || (list.rows.isEmpty() && !isOurFirstLine(object)))
            return false;
        const QStringList names = cells.keys();
        if (std::any_of(names.begin(), names.end(),
                        [&](const QString &name) { return !m_known.contains(name); })) {
            for (const QString &name : keysAfterColumns(line.toString()) + names) {
                if (cells.contains(name) && !m_known.contains(name)) {
                    m_known.insert(name);
                    list.columnNames.append(name);
                }
            }
        }
        list.rows.append(rowOfJsonExport(object));
        list.rows.setLine(list.rows.size() - 1, number);
        for (qsizetype column = 0, left = cells.size(); left > 0; ++column) {
            const QJsonValue cell = cells[list.columnNames.at(column)];
            list.cells.addCell(cellText(cell));
            left -= cell.isUndefined() ? 0 : 1;
            ++cellCount;
        }
        list.cells.endRow();
        return true;
    }

    UrlList list;
    qsizetype cellCount = 0;

private:
    QSet<QString> m_known;
};

Fallible<UrlList> readWithoutColumns(QStringView text, const ListOptions &options, qsizetype strayLine)
{
    const QString why = Text::tr("Line %1 is no row of an export, so the export's columns are left out.")
                            .arg(formatCount(strayLine));
    if (!options.expectUrlColumn.isEmpty() || !options.expectStatusColumn.isEmpty() ||
        !options.expectTextColumns.isEmpty())
        return Problem{why};
    auto list = readLines(text, options);
    if (list)
        list->notices.prepend(why);
    return list;
}

} // namespace

std::optional<Fallible<UrlList>> readJsonExport(QStringView text, const ListOptions &options)
{
    JsonExportReader reader;
    UrlList &list = reader.list;
    Comments comments;
    QStringView rest = text;
    for (int number = 1; !rest.isEmpty(); ++number) {
        const QStringView line = trimInvisible(takeLine(rest));
        if (!line.isEmpty() && !comments.take(line) && !reader.read(line, number))
            return list.rows.isEmpty() ? std::nullopt
                                       : std::optional(readWithoutColumns(text, options, number));
        if (list.rows.size() > maxListRows)
            return tooManyRows();
        // Lines that each have other columns would make a table far larger than its text.
        if (list.columnNames.size() > maxListColumns || reader.cellCount > text.size())
            return Problem{Text::tr("The lines of this export have too many different columns.")};
    }
    if (list.rows.isEmpty())
        return std::nullopt;

    list.notices.append(noticeOfOwnExport());
    comments.addNotice(list.notices);
    list.tableColumns = QStringList{QStringLiteral("url")} + list.columnNames;
    list.urlColumn = 0;
    const auto urlColumns = findColumns(list.tableColumns, options.urlColumns);
    if (!urlColumns)
        return urlColumns.problem();
    if (urlColumns->count(0) < urlColumns->size())
        return Problem{
            Text::tr("An export in JSON Lines gives only its own URLs. For another column, use CSV.")};
    if (auto problem = chooseExpectations(list, options))
        return *problem;
    return std::move(list);
}

} // namespace batchfetch
