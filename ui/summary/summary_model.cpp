#include "summary/summary_model.h"

#include "common/card_list.h"

namespace batchfetch::ui {
namespace {

Finding captionOf(const QString &headline, const QString &detail = {})
{
    return {.group = {}, .headline = headline, .advice = detail};
}

} // namespace

void SummaryModel::show(const Findings &findings, const RunRows &rows)
{
    QList<Finding> faults = findings.byCause;
    QList<Finding> redirects = findings.byCause;
    faults.removeIf([](const Finding &finding) { return passed(finding.verdict); });
    redirects.removeIf([](const Finding &finding) { return !passed(finding.verdict); });

    QList<Finding> all;
    if (!faults.isEmpty())
        all = QList{captionOf(Text::tr("By cause"))} + faults;
    else if (rows.tally().total() < rows.count())
        all = {captionOf(Text::tr("Nothing to fix so far"))};
    else if (rows.count() > 0)
        all = {captionOf(Text::tr("Nothing to fix"), Text::tr("Every row that was fetched has passed."))};
    if (!redirects.isEmpty())
        all += QList{captionOf(Text::tr("Passed, but redirected"))} + redirects;
    if (!findings.byHost.isEmpty())
        all += QList{captionOf(Text::tr("By host"))} + findings.byHost;
    if (findings.hostsLeftOut > 0) {
        all.append(captionOf(
            counted(findings.hostsLeftOut, Text::tr("And %1 more host"), Text::tr("And %1 more hosts")),
            Text::tr("Type a host's name into the filter to see its rows.")));
    }
    if (all != items())
        setItems(all);
}

int SummaryModel::rowOf(RowGroup group) const
{
    const auto found = std::find_if(items().begin(), items().end(), [&](const Finding &each) {
        return each.rows > 0 && each.group == group;
    });
    return found == items().end() ? -1 : static_cast<int>(found - items().begin());
}

QVariant SummaryModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Finding &finding = items()[index.row()];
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
