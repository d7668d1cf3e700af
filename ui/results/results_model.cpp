#include "results/results_model.h"

#include "base/http.h"
#include "base/url/web_url.h"
#include "common/background.h"
#include "common/widgets.h"
#include "runs/summary/merged_moves.h"
#include "runs/summary/tally.h"

namespace batchfetch::ui {
namespace {

/// The timeline sorts by the start time.
Column timelineColumn(const Column &start)
{
    // None of the user's columns can have this name, because their names are trimmed.
    return {ColumnId::Timeline, QStringLiteral(" timeline"), Text::tr("Timeline"), start.type, 0,
            start.value};
}

QString phaseLabel(Phase phase)
{
    if (phase == Phase::Preview)
        return Text::tr("Not sent");
    return phase == Phase::Running ? Text::tr("Running") : Text::tr("Waiting");
}

using namespace std::chrono_literals;
constexpr int rowsPerBlock = 16;
constexpr qsizetype maxSingleChanges = 10'000;

} // namespace

ResultTable::ResultTable(const RunRows &runRows) : rows(runRows), columns(resultColumns(runRows.info()))
{
    // Response headers are shown in the details pane instead.
    columns.removeIf([&](const Column &known) {
        return known.shown == Column::Shown::WhenNested ||
               (known.shown == Column::Shown::WhenCompared && !rows.isCompared());
    });
    // In a preview, this column shows the URL that would be requested.
    Column &finalUrl = columns[positionOf(ColumnId::FinalUrl)];
    finalUrl.value = [fetched = finalUrl.value](const Row &row) {
        return row.plan ? row.plan->url : fetched(row);
    };

    const QList<Column> own = inputColumns(rows.info().layout.columnNames, defaultColumns(columns, false));
    for (Column &ours : columns)
        ours = renamedOnCollision(ours, own);
    columns += timelineColumn(column(ColumnId::Start));
    columns += own;
}

int ResultTable::positionOf(ColumnId id) const
{
    return static_cast<int>(batchfetch::positionOf(columns, id));
}

QString ResultTable::text(const Row &row, const Column &column) const
{
    const bool invalid = row.plan && row.plan->url.isEmpty();
    if (column.id == ColumnId::Timeline)
        return {};
    if (column.id == ColumnId::Verdict && row.record)
        return verdictLabel(row.record->judgement.verdict);
    if (column.id == ColumnId::Verdict && row.plan && row.plan->isSkipped)
        return verdictLabel(Verdict::Skipped);
    if (column.id == ColumnId::Verdict)
        return invalid ? Text::tr("Invalid") : phaseLabel(rows.phase(row.index));
    if (column.id == ColumnId::Status && row.record)
        return describeStatuses(*row.record);
    if (column.id == ColumnId::Change)
        return changeLabel(changeOf(row));
    if (column.id == ColumnId::Message && row.plan && !invalid)
        return Text::tr("Would request %1").arg(row.plan->url) + u' ' + toText(column.value(row));
    if (const RowDigest *digest =
            column.id == ColumnId::Message && row.record ? rows.lastDigest(row.index) : nullptr) {
        QString message = toText(column.value(row));
        appendSentence(message, doubtOfRow(*row.record, *digest));
        return message;
    }
    if (column.id == ColumnId::Outcome && row.record && row.record->facts.outcome == Outcome::BatchTimeout)
        return Text::tr("Timed out (batch)");
    return toText(column.value(row));
}

QString shortFinalUrl(const Row &row)
{
    if (!row.record)
        return row.plan ? row.plan->url : QString();
    const FetchResult &facts = row.record->facts;
    QString url = decidingUrlOf(*row.record);
    if (!leadsElsewhere(*row.record)) {
        const QString typed = row.url.section(u'#', 0, 0);
        return url == typed || url == typed + u'/' || url == originOf(url) + typed ? QString() : url;
    }
    const QString first = firstUrlOf(facts);
    const QString arrow = QStringLiteral("→ ");
    if (originOf(url) == originOf(first))
        return arrow + url.sliced(originOf(url).size());
    return arrow + (hostOf(url) == hostOf(first) ? url : url.section(u'/', 2));
}

QString shortFoundAt(const Row &row)
{
    const QString origin = originOf(row.source);
    const bool isOnSameSite = startsWithHttp(row.source) && row.fetchUrl.startsWith(origin + u'/');
    return isOnSameSite ? row.source.sliced(origin.size()) : foundAt(row.source, row.line);
}

std::chrono::milliseconds TimeAxis::end() const
{
    return std::max({1ms, now, deadline && *deadline <= now * 5 ? *deadline : 0ms});
}

void ResultsModel::follow(const Run &run)
{
    if (m_run)
        m_run->disconnect(this);
    m_run = &run;
    connect(&run, &Run::rowsChanged, this, &ResultsModel::recordChange);
    connect(&run, &Run::ticked, this, &ResultsModel::applyChanges);

    beginResetModel();
    // Freeing many rows is slow, so it is done in the background.
    backgroundPool().start([old = std::exchange(m_table, ResultTable(run.rows()))] {});
    m_rowCache.clear();
    m_changedRows.reset();
    endResetModel();
}

const Row &ResultsModel::rowAt(int row) const
{
    if (const Row *known = m_rowCache.object(row))
        return *known;
    // Opening the file costs as much as reading the neighbouring rows, which are probably needed next.
    QList<qsizetype> block;
    for (int index = row - row % rowsPerBlock;
         index < rowCount() && index / rowsPerBlock == row / rowsPerBlock; ++index) {
        if (!m_rowCache.contains(index))
            block.append(index);
    }
    if (const auto rows = m_table.rows.read(block)) {
        for (const Row &read : *rows)
            m_rowCache.insert(static_cast<int>(read.index), new Row(read));
    } else {
        m_rowCache.insert(row, new Row(m_table.rows.at(row)));
    }
    return *m_rowCache.object(row);
}

int ResultsModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows.count());
}

int ResultsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant ResultsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Column &column = m_table.columns[index.column()];
    switch (role) {
    case Qt::DisplayRole: return excerpt(m_table.text(rowAt(index.row()), column), 500);
    case Qt::ToolTipRole: {
        const QString text = excerpt(m_table.text(rowAt(index.row()), column), 1000);
        return text.size() < 20 ? QVariant() : plainToolTip(text);
    }
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (column.type == Column::Type::Number ? Qt::AlignRight : Qt::AlignLeft))
            .toInt();
    default: return {};
    }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section < 0 || section >= columnCount())
        return {};
    const TimeAxis axis = timeAxis();
    if (m_table.columns[section].id != ColumnId::Timeline || axis.now == 0ms)
        return excerpt(m_table.columns[section].heading, 100);
    if (axis.deadline > axis.end())
        return tr("Timeline (%1 of %2)").arg(formatElapsed(axis.end()), formatElapsed(*axis.deadline));
    return tr("Timeline (%1)").arg(formatElapsed(axis.end()));
}

void ResultsModel::recordChange(qsizetype first, qsizetype last)
{
    const auto [from, to] = m_changedRows.value_or(std::pair<int, int>(first, last));
    m_changedRows = {std::min<int>(from, first), std::max<int>(to, last)};
    if (m_singleChanges && first == last && m_singleChanges->size() < maxSingleChanges)
        m_singleChanges->append(static_cast<int>(first));
    else
        m_singleChanges.reset();
    if (!m_changeTimer.isActive())
        m_changeTimer.start();
}

void ResultsModel::applyChanges()
{
    m_changeTimer.stop();
    if (!m_run)
        return;
    // Rows may be fetched again with other columns of values.
    if (valueNamesIn(m_run->rows().info().settings.values) !=
        valueNamesIn(m_table.rows.info().settings.values))
        return follow(*m_run);
    const auto count = static_cast<int>(m_run->rows().count());
    const bool hasGrown = count > rowCount();
    if (hasGrown)
        beginInsertRows({}, rowCount(), count - 1);
    m_table.rows = m_run->rows();
    if (hasGrown)
        endInsertRows();
    if (const auto rows = std::exchange(m_changedRows, std::nullopt)) {
        if (const auto single = std::exchange(m_singleChanges, QList<int>())) {
            for (const int row : *single)
                m_rowCache.remove(row);
        } else {
            m_rowCache.clear();
        }
        Q_EMIT dataChanged(index(rows->first, 0), index(rows->second, columnCount() - 1));
    }
    const int timeline = m_table.positionOf(ColumnId::Timeline);
    Q_EMIT headerDataChanged(Qt::Horizontal, timeline, timeline);
}

} // namespace batchfetch::ui
