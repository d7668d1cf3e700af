#include "model/list_reading.h"

#include "list/list_reader.h"
#include "support/text.h"

#include <algorithm>

namespace batchfetch::ui {

ListReading readForWindow(const QString &text, const ListChoices &choices)
{
    ListOptions options = choices.toOptions();
    auto list = readList(text, options);
    if (list) {
        const auto numberOf = [&](const QString &name) {
            const qsizetype column = list->tableColumns.indexOf(name);
            return column < 0 ? QString() : QString::number(column + 1);
        };
        options.urlColumn = numberOf(choices.urlColumn);
        options.expectUrlColumn = numberOf(choices.expectUrlColumn);
        options.expectStatusColumn = numberOf(choices.expectStatusColumn);
        if (!(options.urlColumn + options.expectUrlColumn + options.expectStatusColumn).isEmpty())
            list = readList(text, options);
    }

    ListReading reading;
    if (!list) {
        reading.problem = list.problem().message;
        return reading;
    }
    reading.urls = list->urls();
    reading.shape = ListShape::of(reading.urls);
    reading.hasPaths = std::any_of(list->rows.cbegin(), list->rows.cend(),
                                   [](const ListRow &row) { return trimTyped(row.typed).startsWith(u'/'); });
    const QString first = reading.urls.value(0);
    reading.mightBeTable = list->tableColumns.isEmpty() && (first.contains(u',') || first.contains(u';'));
    reading.list = std::make_shared<UrlList>(std::move(*list));
    return reading;
}

} // namespace batchfetch::ui
