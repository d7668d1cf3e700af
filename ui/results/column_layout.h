#pragma once

#include <QString>

namespace batchfetch::ui {

/// How the user has a column. It goes by name, which is what lasts from one list or release to the next.
struct ColumnLayout {
    QString name;
    /// 0 until the user has set it.
    int width = 0;
    bool hidden = false;

    friend bool operator==(const ColumnLayout &, const ColumnLayout &) = default;
};

} // namespace batchfetch::ui
