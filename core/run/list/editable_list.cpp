#include <run/list_reading.h>

namespace batchfetch {
namespace {

bool readsAs(const EditableList &editable, const UrlList &list)
{
    const auto read = readEditedList(editable.text, editable.choices).list;
    return std::equal(
        read->rows.cbegin(), read->rows.cend(), list.rows.cbegin(), list.rows.cend(),
        [](const ListRow &a, const ListRow &b) { return a.typed == b.typed && a.url == b.url; });
}

EditableList asLines(const UrlList &list)
{
    EditableList lines{{}, {.baseUrl = list.baseUrl}};
    for (const ListRow &row : list.rows)
        lines.text.append(row.typed).append(u'\n');
    return lines;
}

void appendRecord(QString &text, const QStringList &cells)
{
    for (const QString &cell : cells) {
        appendQuoted(text, cell, u'\t');
        text += u'\t';
    }
    text.back() = u'\n';
}

/// With tabs, as cells from a spreadsheet are pasted.
EditableList asTable(const UrlList &list)
{
    // The reader looks for a header by this name. The user's column of that name comes second, and stays
    // theirs.
    const QString urlHeading = QStringLiteral("url");
    const auto nameOf = [&](qsizetype column) { return list.columnNames.value(column); };
    EditableList table{{},
                       {.urlColumn = urlHeading,
                        .expectUrlColumn = nameOf(list.expectUrlColumn),
                        .expectStatusColumn = nameOf(list.expectStatusColumn),
                        .expectTextColumns = list.expectTextNames(),
                        .baseUrl = list.baseUrl,
                        .forceTable = true}};
    appendRecord(table.text, QStringList{urlHeading} + list.columnNames);
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        // A cell is never cut after its URL, as a line is.
        const ListRow &row = list.rows[index];
        appendRecord(table.text,
                     QStringList{row.note.isEmpty() ? row.typed : row.url} + list.cells.row(index));
    }
    return table;
}

} // namespace

EditableList editableForm(const UrlList &list)
{
    if (list.columnNames.isEmpty()) {
        if (EditableList lines = asLines(list); readsAs(lines, list))
            return lines;
    }
    return asTable(list);
}

} // namespace batchfetch
