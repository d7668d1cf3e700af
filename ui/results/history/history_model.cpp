#include "results/history/history_model.h"

#include "common/card_list.h"

#include <QDateTime>

namespace batchfetch::ui {

QString formatStart(const QString &started)
{
    return QDateTime::fromString(started, Qt::ISODate)
        .toLocalTime()
        .toString(QStringLiteral("d MMM yyyy, HH:mm"));
}

int HistoryModel::rowOf(int number) const
{
    const auto found = std::find_if(items().begin(), items().end(),
                                    [&](const RunSummary &run) { return run.number == number; });
    return found == items().end() ? -1 : static_cast<int>(found - items().begin());
}

QVariant HistoryModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const RunSummary &run = items()[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return Text::tr("Run %1 · %2").arg(QString::number(run.number), formatStart(run.started));
    case CardList::detailRole: return run.tally.describeVerdicts();
    case CardList::verdictRole: return static_cast<int>(run.tally.worstVerdict());
    default: return {};
    }
}

} // namespace batchfetch::ui
