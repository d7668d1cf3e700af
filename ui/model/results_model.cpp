#include "model/results_model.h"

#include "job/progress_text.h"
#include "job/rows.h"
#include "model/background.h"
#include "support/text.h"

#include <QTextDocument>

namespace batchfetch::ui {

using namespace std::chrono_literals;

std::chrono::milliseconds TimeAxis::end() const
{
    return std::max({1ms, now, deadline && *deadline <= now * 5 ? *deadline : 0ms});
}

ResultsModel::ResultsModel(qint64 &bodyAllowance, QObject *parent)
    : QAbstractTableModel(parent), m_bodyAllowance(bodyAllowance)
{
    m_flushTimer.setSingleShot(true);
    m_flushTimer.setInterval(50ms);
    m_flushTimer.callOnTimeout(this, &ResultsModel::flush);
}

ResultsModel::~ResultsModel()
{
    releaseBodies(m_bodyBytes);
}

void ResultsModel::setList(std::shared_ptr<const UrlList> list, Phase phase)
{
    beginResetModel();
    discardInBackground(std::exchange(m_table, ResultTable(std::move(list), phase)));
    releaseBodies(m_bodyBytes);
    m_tally = {};
    m_axis = {};
    m_changedRows.reset();
    endResetModel();
}

void ResultsModel::setWaiting(qsizetype row)
{
    change(row, Phase::Waiting);
}

void ResultsModel::setRunning(qsizetype row, std::chrono::milliseconds at)
{
    change(row, Phase::Running).startedAt = at;
}

void ResultsModel::setResult(FetchResult result)
{
    RowState &state = change(result.index, Phase::Done);
    // Stopping a second run must not wipe out what the first one found.
    const bool stopped = result.outcome == Outcome::Cancelled || result.outcome == Outcome::BatchTimeout;
    if (!stopped || !state.result || state.result->verdict == Verdict::Unchecked) {
        if (state.result)
            releaseBodies(state.result->result.body.size());
        keepBody(result.body);
        shareRepeats(result.headers);
        state.result = std::make_shared<ReportRow>(reportRow(*m_table.list, std::move(result)));
    }
    m_tally.add(*state.result);
}

void ResultsModel::setTimeAxis(TimeAxis axis)
{
    m_axis = axis;
    Q_EMIT headerDataChanged(Qt::Horizontal, ResultTable::timelineColumn(), ResultTable::timelineColumn());
}

void ResultsModel::flush()
{
    if (const auto rows = std::exchange(m_changedRows, std::nullopt))
        Q_EMIT dataChanged(index(rows->first, 0), index(rows->second, columnCount() - 1));
}

int ResultsModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
}

int ResultsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant ResultsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole: return excerpt(m_table.text(index.row(), index.column()), 500);
    case Qt::ToolTipRole: {
        // Tooltips would render a server's text as HTML.
        const QString text = excerpt(m_table.text(index.row(), index.column()), 1000);
        return text.size() < 20 ? QVariant() : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
    }
    case Qt::TextAlignmentRole: {
        const bool isNumber = std::holds_alternative<qint64>(m_table.value(index.row(), index.column()));
        return (Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }
    default: return {};
    }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < 0 || section >= columnCount())
        return {};
    if (section != ResultTable::timelineColumn() || m_axis.now == 0ms)
        return excerpt(m_table.columns[section].heading, 100);
    if (m_axis.deadline > m_axis.end())
        return tr("Timeline (%1 of %2)").arg(formatElapsed(m_axis.end()), formatElapsed(*m_axis.deadline));
    return tr("Timeline (%1)").arg(formatElapsed(m_axis.end()));
}

RowState &ResultsModel::change(qsizetype row, Phase phase)
{
    if (const ReportRow *counted = m_table.finished(row))
        m_tally.remove(*counted);
    const auto changed = static_cast<int>(row);
    const auto [first, last] = m_changedRows.value_or(std::pair(changed, changed));
    m_changedRows = {std::min(first, changed), std::max(last, changed)};
    if (!m_flushTimer.isActive())
        m_flushTimer.start();
    m_table.rows[row].phase = phase;
    return m_table.rows[row];
}

void ResultsModel::keepBody(QByteArray &body)
{
    if (body.size() > m_bodyAllowance)
        body.clear();
    body.squeeze();
    m_bodyAllowance -= body.size();
    m_bodyBytes += body.size();
}

/// A site sends much the same headers with every page, and they would take more memory than the rest of a
/// row.
void ResultsModel::shareRepeats(QList<Header> &headers)
{
    constexpr qsizetype mostRemembered = 20'000;
    if (m_headerTexts.size() > mostRemembered)
        m_headerTexts.clear();
    for (Header &header : headers) {
        header.name = *m_headerTexts.insert(header.name);
        header.value = *m_headerTexts.insert(header.value);
    }
}

void ResultsModel::releaseBodies(qint64 bytes)
{
    m_bodyAllowance += bytes;
    m_bodyBytes -= bytes;
}

} // namespace batchfetch::ui
