#include "results/summary/summary_model.h"

#include "common/card_list.h"

namespace batchfetch::ui {
namespace {

SummaryGroup captionOf(const QString &headline, const QString &detail = {})
{
    return {.group = {}, .headline = headline, .advice = detail};
}

QList<SummaryGroup> itemsByCause(const Summary &findings, bool isComplete)
{
    QList<SummaryGroup> items = findings.byCause;
    const qsizetype faults = std::count_if(items.begin(), items.end(),
                                           [](const SummaryGroup &each) { return !passed(each.verdict); });
    if (faults < items.size())
        items.insert(faults, captionOf(Text::tr("Passed, but redirected")));
    if (faults == 0) {
        items.prepend(isComplete ? captionOf(Text::tr("Nothing to fix"),
                                             Text::tr("Every row that was fetched has passed."))
                                 : captionOf(Text::tr("Nothing to fix so far")));
    }
    return items;
}

QList<SummaryGroup> itemsByHost(const Summary &findings)
{
    QList<SummaryGroup> items = findings.byHost;
    if (items.isEmpty())
        items.append(captionOf(Text::tr("No host has a fault")));
    if (findings.hostsLeftOut > 0) {
        items.append(captionOf(
            counted(findings.hostsLeftOut, Text::tr("And %1 more host"), Text::tr("And %1 more hosts")),
            Text::tr("Type a host's name into the filter to see its rows.")));
    }
    return items;
}

} // namespace

void SummaryModel::show(const Summary &findings, Grouping grouping, bool isComplete)
{
    setItems(grouping == Grouping::ByCause ? itemsByCause(findings, isComplete) : itemsByHost(findings));
}

int SummaryModel::rowOf(RowGroup group) const
{
    const auto found = std::find_if(items().begin(), items().end(), [&](const SummaryGroup &each) {
        return each.rows > 0 && each.group == group;
    });
    return found == items().end() ? -1 : static_cast<int>(found - items().begin());
}

QVariant SummaryModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const SummaryGroup &finding = items()[index.row()];
    switch (role) {
    case Qt::DisplayRole: return finding.headline;
    case CardList::detailRole: return finding.advice;
    case CardList::verdictRole: return finding.rows > 0 ? static_cast<int>(finding.verdict) : QVariant();
    default: return {};
    }
}

Qt::ItemFlags SummaryModel::flags(const QModelIndex &index) const
{
    return index.isValid() && items()[index.row()].rows > 0 ? LiveListModel::flags(index) : Qt::NoItemFlags;
}

} // namespace batchfetch::ui
