// Writes a list back as the text of the window's box. It is declared in parsed_list.h.

#include "base/text.h"
#include "base/url/web_url.h"
#include "lists/list_reader.h"
#include "lists/parsed_list.h"

#include <algorithm>

namespace batchfetch {
namespace {

/// Returns nothing if the lines would be read as other rows.
std::optional<EditableList> asLines(const UrlList &list)
{
    EditableList lines{{}, {.baseUrl = list.baseUrl}};
    qsizetype length = 0;
    for (const ListRow &row : list.rows)
        length += row.typed.size() + 1;
    lines.text.reserve(length);
    for (const ListRow &row : list.rows)
        lines.text.append(row.typed).append(u'\n');
    const auto read = readList(lines.text, lines.choices);
    const auto isSame = [](const ListRow &a, const ListRow &b) {
        return a.typed == b.typed && a.url == b.url;
    };
    if (read && std::equal(read->rows.begin(), read->rows.end(), list.rows.begin(), list.rows.end(), isSame))
        return lines;
    return std::nullopt;
}

void appendRecord(QString &text, const QStringList &cells)
{
    for (const QString &cell : cells) {
        appendQuoted(text, cell, u'\t');
        text += u'\t';
    }
    text.back() = u'\n';
}

/// Writes the list as tab-separated text, like cells that are pasted from a spreadsheet.
EditableList asTable(const UrlList &list)
{
    // The reader finds the header by this name. It uses the first match, so a user's column called "url" is
    // unaffected.
    const QString urlHeading = QStringLiteral("url");
    QStringList names = list.columnNames;
    for (const auto &[column, name] : {std::pair(list.expectUrlColumn, u"expected_url"),
                                       std::pair(list.expectStatusColumn, u"expected_status")}) {
        if (column >= 0 && names[column].isEmpty())
            names[column] = QString::fromUtf16(name);
    }
    const auto nameOf = [&](qsizetype column) { return names.value(column); };
    EditableList table{{},
                       {.urlColumns = {urlHeading},
                        .expectUrlColumn = nameOf(list.expectUrlColumn),
                        .expectStatusColumn = nameOf(list.expectStatusColumn),
                        .expectTextColumns = list.expectTextNames(),
                        .expectSha256Column = nameOf(list.expectSha256Column),
                        .baseUrl = list.baseUrl,
                        .forceTable = true}};
    appendRecord(table.text, QStringList{urlHeading} + names);
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        // The reader drops words after a URL on a line but not in a cell, so they are dropped here.
        const ListRow row = list.rows[index];
        appendRecord(table.text, QStringList{row.note.isEmpty() || row.url.isEmpty() ? row.typed : row.url} +
                                     list.cells.row(index));
    }
    return table;
}

} // namespace

EditableList toEditableList(const UrlList &list)
{
    if (const LinkRules rules = list.linkRules; rules.findsLinks()) {
        // The box cannot hold the starts of a crawl together with other rows.
        UrlList own = list;
        own.linkRules.listedRows = rules.crawledRows > 0 ? rules.crawledRows : list.listedRows();
        own.removeFoundRows();
        own.linkRules = {};
        own.sitemaps.resize(rules.crawledRows > 0 ? 0 : own.sitemaps.size());
        EditableList editable = toEditableList(own);
        editable.choices.crawls = rules.crawledRows > 0;
        editable.choices.readsLinks = !editable.choices.crawls;
        return editable;
    }
    // Files come first in `sources`, so a URL there means that the list has only sitemaps.
    if (!list.sitemaps.isEmpty() && startsWithHttp(list.sources.value(0)))
        return {list.sitemaps.join(u'\n'), {.baseUrl = list.baseUrl, .readsSitemaps = true}};
    if (list.showsSources)
        return toEditableListWithSources(list);
    if (auto lines = list.columnNames.isEmpty() ? asLines(list) : std::nullopt)
        return *lines;
    return asTable(list);
}

EditableList toEditableListWithSources(UrlList list)
{
    CellStore cells;
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        for (qsizetype column = 0; column < list.columnNames.size(); ++column)
            cells.addCell(list.cells.cell(index, column));
        const ListRow row = list.rows[index];
        cells.addCell(foundAt(list.sources.value(row.source), row.line));
        cells.endRow();
    }
    list.cells = std::move(cells);
    list.columnNames.append(sourceHeading);
    EditableList table = asTable(list);
    table.choices.hasSourceColumn = true;
    return table;
}

} // namespace batchfetch
