#include "runs/compare/earlier_runs.h"

#include "runs/compare/row_matcher.h"
#include "runs/store/list_table.h"
#include "runs/store/records_table.h"
#include "runs/store/runs_table.h"

namespace batchfetch {
namespace {

/// Goes back through runs until each row of the list has a finding that has reached the user.
class SearchOfRuns {
public:
    explicit SearchOfRuns(const UrlList &list) : m_matcher(list), m_lacking(list.rows.size())
    {
        m_found.previous.resize(list.rows.size());
    }

    Baseline search(Database &database, const QList<int> &runs);

private:
    void searchRun(Database &database, int run, bool isDelivered);

    RowMatcher m_matcher;
    qsizetype m_lacking;
    Baseline m_found;
    /// What rows with no finding of their own were compared with.
    QHash<qsizetype, PreviousResult> m_handedDown;
};

Baseline SearchOfRuns::search(Database &database, const QList<int> &runs)
{
    QString comparedEarlier;
    for (auto run = runs.rbegin(); run != runs.rend() && m_lacking > 0; ++run) {
        const RunInfo info = readRunInfo(database, *run);
        searchRun(database, *run, info.clock.delivered);
        comparedEarlier = info.comparison.source;
        if (info.clock.delivered && m_found.source.isEmpty()) {
            m_found.source = Text::tr("run %1").arg(*run);
            m_found.departed = m_matcher.departed();
        }
    }
    // So that dropping runs lets no stopped run hide a change.
    if (runs.first() > 1) {
        if (m_found.source.isEmpty())
            m_found.source = comparedEarlier;
        for (const auto &[row, previous] : m_handedDown.asKeyValueRange()) {
            if (!m_found.previous[row])
                m_found.previous[row] = previous;
        }
    }
    return std::move(m_found);
}

void SearchOfRuns::searchRun(Database &database, int run, bool isDelivered)
{
    QList<qsizetype> olderRows; // rising
    QList<qsizetype> newRows;
    m_matcher.beginOlderList();
    forEachUrl(database, run, [&](qsizetype index, const QString &url) {
        if (const auto row = m_matcher.match(url); row && !m_found.previous.at(*row)) {
            olderRows.append(index);
            newRows.append(*row);
        }
    });
    forEachOutline(database, run, rangesOf(olderRows), [&](const Row &older) {
        const qsizetype place =
            std::lower_bound(olderRows.cbegin(), olderRows.cend(), older.index) - olderRows.cbegin();
        const qsizetype row = newRows.at(place);
        if (auto finding =
                isDelivered && older.record ? asPrevious(*older.record, older.previous) : std::nullopt) {
            m_found.previous[row] = std::move(finding);
            --m_lacking;
        } else if (older.previous && !m_handedDown.contains(row)) {
            m_handedDown.insert(row, *older.previous);
        }
    });
}

} // namespace

Fallible<Baseline> compareWithRuns(const RunFile &file, const UrlList &list)
{
    Baseline baseline;
    if (auto problem = file.read([&](Database &database) {
            if (const QList<int> runs = readRunNumbers(database); !runs.isEmpty())
                baseline = SearchOfRuns(list).search(database, runs);
        }))
        return *problem;
    return baseline;
}

} // namespace batchfetch
