#pragma once

#include "list/url_list.h"
#include "report/columns.h"

#include <memory>

namespace batchfetch::ui {

enum class Phase { Preview, Waiting, Running, Done };

struct RowState {
    Phase phase = Phase::Waiting;
    /// Of the running attempt, on the batch's time axis.
    std::chrono::milliseconds startedAt{0};
    /// The last result. It stays while the row is fetched again.
    std::shared_ptr<const ReportRow> result;
};

/// A batch's rows as a value. Copies are cheap and independent, so other threads can sort or export one.
struct ResultTable {
    ResultTable() : ResultTable(std::make_shared<UrlList>(), Phase::Waiting) {}
    ResultTable(std::shared_ptr<const UrlList> source, Phase phase);

    /// The report's columns, then the timeline, then the input's own.
    QList<Column> columns;
    std::shared_ptr<const UrlList> list;
    QList<RowState> rows;

    static int timelineColumn() { return static_cast<int>(resultColumns().size()); }
    static int columnNamed(QStringView name);

    /// Null until the row is done.
    [[nodiscard]] const ReportRow *finished(qsizetype row) const;
    [[nodiscard]] Value value(qsizetype row, int column) const;
    /// What a cell shows, which is friendlier than what an export has.
    [[nodiscard]] QString text(qsizetype row, int column) const;
};

QString verdictLabel(Verdict verdict);

} // namespace batchfetch::ui
