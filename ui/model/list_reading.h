#pragma once

#include "job/list_shape.h"
#include "list/url_list.h"

#include <memory>

namespace batchfetch::ui {

/// What the user has said about how to read a list. Columns go by name, so a choice outlasts an edit.
struct ListChoices {
    QString fileName{};
    QString urlColumn{};
    QString expectUrlColumn{};
    QString expectStatusColumn{};
    QString baseUrl{};
    bool forceTable = false;

    /// Without the columns, which have to be looked up in the list first.
    [[nodiscard]] ListOptions toOptions() const
    {
        return {.fileName = fileName, .baseUrl = baseUrl, .forceTable = forceTable};
    }

    friend bool operator==(const ListChoices &, const ListChoices &) = default;
};

struct ListReading {
    /// Never null. It has no rows if there is a problem.
    std::shared_ptr<const UrlList> list = std::make_shared<UrlList>();
    QStringList urls;
    ListShape shape;
    QString problem;
    /// Some rows are bare paths, which a base URL would complete.
    bool hasPaths = false;
    /// It was read as lines, but its first URL has a separator in it.
    bool mightBeTable = false;
};

/// Choices of columns that the text does not have are ignored. Safe in any thread.
ListReading readForWindow(const QString &text, const ListChoices &choices);

} // namespace batchfetch::ui
