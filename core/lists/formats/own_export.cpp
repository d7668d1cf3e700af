#include "lists/formats/own_export.h"

#include "base/url/web_url.h"
#include "lists/formats/formats.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSet>

namespace batchfetch {
namespace {

// These describe files that already exist, so they must not change with the column table or a translation.
constexpr QStringView exportedResults =
    u"index,url,verdict,outcome,status,first_status,final_url,redirects,"
    "redirect_chain,content_type,bytes,truncated,start_ms,time_ms,attempts,message";
constexpr QStringView exportedComparison = u"change,previous_verdict,previous_status,previous_final_url";
constexpr QStringView exportedOnRequest =
    u"fetched_at,failing_since,cause,address,dns_ms,connect_ms,first_byte_ms,cert_expires,cert_issuer,"
    "page_title,page_h1,page_description,page_canonical,page_robots,page_indexable,found_at,updated_url,"
    "sha256,saved_as,archive_url,link_text,link_count,browser_status,browser_url,screenshot";
constexpr QStringView exportedDryRun = u"index,url,request_url,message";
constexpr QStringView truncatedLineNote = u"The text after the URL was left out.";

/// Users may have columns with these names too, so they count as results only if all are present and contain
/// only values that we write.
QList<qsizetype> comparisonColumns(const QStringList &names, const QList<QStringList> &sample)
{
    QList<qsizetype> columns;
    for (const QStringView name : exportedComparison.tokenize(u','))
        columns.append(names.indexOf(name));
    static const QRegularExpression ourValues(QStringLiteral(
        R"(\A(broke|fixed|changed|new|same)?,(ok|redirected|broken|mismatch|unsure)?,(\d{3}(\.0)?)?,(http.*)?\z)"));
    const auto isOurs = [&](const QStringList &cells) {
        QStringList values;
        for (const qsizetype column : std::as_const(columns))
            values.append(cells.value(column).trimmed());
        return ourValues.match(values.join(u',')).hasMatch();
    };
    return !columns.contains(-1) && std::ranges::all_of(sample, isOurs) ? columns : QList<qsizetype>();
}

QString noticeOfOwnExport()
{
    return Text::tr("This is a BatchFetch export, so its old results are left out.");
}

QString noticeOfKeptColumns(QStringList kept)
{
    const QList<QStringView> ours = exportedOnRequest.split(u',');
    kept.removeIf([&](const QString &name) { return !ours.contains(name) && !name.startsWith(u"header:"); });
    if (kept.isEmpty())
        return {};
    return Text::tr("These columns are kept, since they may be your own: %1. New results go in result_NAME.")
        .arg(excerpt(kept.join(u", ")));
}

bool isOurFirstLine(const QJsonObject &object)
{
    const bool hasOurKeys =
        object.contains(u"verdict") || object.contains(u"request_url") || object.size() == 2;
    return hasOurKeys && !object[u"columns"].toObject().isEmpty();
}

/// Returns the keys after "columns" in the order of the line, which QJsonObject does not keep.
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

/// Converts any JSON value, because another program may have rewritten text cells as numbers.
QString cellText(const QJsonValue &value)
{
    return value.isNull() || value.isUndefined() ? QString() : value.toVariant().toString();
}

/// Adds the names in `cells` that are new, in the order in which `line` has them.
void addNewColumns(const QJsonObject &cells, QStringView line, QSet<QString> &known, QStringList &columnNames)
{
    const QStringList names = cells.keys();
    if (std::ranges::all_of(names, [&](const QString &name) { return known.contains(name); }))
        return;
    for (const QString &name : keysAfterColumns(line.toString()) + names) {
        if (cells.contains(name) && !known.contains(name)) {
            known.insert(name);
            columnNames.append(name);
        }
    }
}

Fallible<UrlList> readWithoutColumns(QStringView text, const ListOptions &options, qsizetype strayLine)
{
    const QString why = Text::tr("Line %1 is not a row of an export, so the export's columns are left out.")
                            .arg(formatCount(strayLine));
    if (!options.expectationColumns().join(QString()).isEmpty())
        return Problem{why};
    auto list = readLines(text, options);
    if (list)
        list->notices.prepend(why);
    return list;
}

} // namespace

std::optional<OwnExport> OwnExport::recognise(const QStringList &names, const QList<QStringList> &sample)
{
    const bool dryRun = names.contains(u"index") && names.contains(u"request_url");
    const bool results = names.contains(u"verdict") && names.contains(u"outcome");
    if (!names.contains(u"url") || (!dryRun && !results))
        return std::nullopt;
    OwnExport found;
    for (const QStringView name : (results ? exportedResults : exportedDryRun).tokenize(u','))
        found.m_columns.insert(name, names.indexOf(name));
    found.m_results = found.m_columns.values();
    if (results)
        found.m_results += comparisonColumns(names, sample);
    found.m_notice = noticeOfOwnExport();
    appendSentence(found.m_notice, noticeOfKeptColumns(names));
    return found;
}

ListRow OwnExport::row(const QString &url, const QStringList &cells) const
{
    const auto cell = [&](QStringView name) { return cells.value(m_columns.value(name, -1)); };
    const QString requested = m_columns.contains(u"request_url")
                                  ? cell(u"request_url")
                                  : firstRequested(cell(u"redirect_chain"), cell(u"final_url"));
    return rowAsFetched(url, requested, cell(u"message"));
}

ListRow rowAsFetched(const QString &typed, const QString &requested, QStringView message)
{
    ListRow uncut = ListRow::of(typed);
    const ListRow cut = rowOfLine(typed);
    if (cut.url == typed)
        return uncut;
    const auto wasRequested = [&](const QString &text) {
        const auto url = parseUrl(text);
        return url && url->asSent() == requested;
    };
    const bool cutFits = wasRequested(cut.url);
    const bool wasCut = cutFits != wasRequested(typed) ? cutFits : message.contains(truncatedLineNote);
    return wasCut ? cut : uncut;
}

QString firstRequested(const QString &redirectChain, const QString &finalUrl)
{
    // A chain is "301 URL > 302 URL".
    const QString first = redirectChain.section(u' ', 1, 1, QString::SectionSkipEmpty);
    return first.isEmpty() ? finalUrl : first;
}

bool isNameOfResultColumn(const QString &name)
{
    const QString all = QStringLiteral("%1,%2,%3,headers,columns")
                            .arg(exportedResults, exportedComparison, exportedOnRequest);
    return all.split(u',').contains(name, Qt::CaseInsensitive) ||
           name.startsWith(u"header:", Qt::CaseInsensitive);
}

QString chainOfJsonExport(const QJsonArray &hops)
{
    const QJsonValue first = hops.at(0);
    return hops.isEmpty() ? QString()
                          : QString::number(first[u"status"].toInt()) + u' ' + first[u"url"].toString();
}

ListRow rowOfJsonExport(const QJsonObject &object)
{
    const QString requested = object[u"request_url"].toString(firstRequested(
        chainOfJsonExport(object[u"redirect_chain"].toArray()), object[u"final_url"].toString()));
    return rowAsFetched(object[u"url"].toString(), requested, object[u"message"].toString());
}

FormatResult readJsonExport(QStringView text, const ListOptions &options)
{
    UrlList list;
    CommentLines comments;
    QSet<QString> knownColumns;
    qsizetype cellCount = 0;
    QStringView rest = text;
    for (int number = 1; !rest.isEmpty(); ++number) {
        const QStringView line = trimInvisible(takeLine(rest));
        if (line.isEmpty() || comments.skip(line))
            continue;
        const QJsonObject object =
            line.startsWith(u'{') ? QJsonDocument::fromJson(line.toUtf8()).object() : QJsonObject();
        const bool hasUrl = object[u"url"].isString() || object[u"url"].isNull();
        if (list.rows.isEmpty() && !(hasUrl && isOurFirstLine(object)))
            return std::nullopt;
        if (!hasUrl)
            return readWithoutColumns(text, options, number);

        const QJsonObject cells = object[u"columns"].toObject();
        addNewColumns(cells, line, knownColumns, list.columnNames);
        list.rows.append(rowOfJsonExport(object));
        list.rows.setLine(list.rows.size() - 1, number);
        for (qsizetype column = 0, left = cells.size(); left > 0; ++column, ++cellCount) {
            const QJsonValue cell = cells[list.columnNames.at(column)];
            list.cells.addCell(cellText(cell));
            left -= cell.isUndefined() ? 0 : 1;
        }
        list.cells.endRow();
        if (list.rows.size() > maxListRows)
            return tooManyRows();
        // If every line had different columns, the table would be far larger than its text.
        if (list.columnNames.size() > maxListColumns || cellCount > text.size())
            return Problem{Text::tr("The lines of this export have too many different columns.")};
    }
    if (list.rows.isEmpty())
        return std::nullopt;

    list.notices.append(noticeOfOwnExport());
    comments.addNotice(list.notices);
    list.tableColumns = QStringList{QStringLiteral("url")} + list.columnNames;
    list.urlColumn = 0;
    return list;
}

std::optional<Problem> chooseJsonExportColumns(UrlList &list, const ListOptions &options)
{
    const auto urlColumns = findColumns(list.tableColumns, options.urlColumns);
    if (!urlColumns)
        return urlColumns.problem();
    if (urlColumns->count(0) < urlColumns->size())
        return Problem{
            Text::tr("An export in JSON Lines gives only its own URLs. For another column, use CSV.")};
    return chooseExpectations(list, options);
}

} // namespace batchfetch
