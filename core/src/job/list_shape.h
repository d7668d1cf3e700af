#pragma once

#include <QStringList>

namespace batchfetch {

/// The counts that describe a list.
struct ListShape {
    qsizetype rows = 0;
    qsizetype invalid = 0;
    qsizetype hosts = 0;
    qsizetype rowsOfLargestHost = 0;

    static ListShape of(const QStringList &urls);
    /// "1,204 URLs on 3 hosts, 2 invalid"
    [[nodiscard]] QString describe() const;
};

} // namespace batchfetch
