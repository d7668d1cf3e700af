#pragma once

#include "checks/expectation.h"
#include "checks/indexing/robots_txt.h"
#include "checks/page_inspector.h"

#include <QHash>

namespace batchfetch {

/// Makes the record for a result. Its verdict, message and cause come from judge(), unless an expectation or
/// a suspicion overrides them. `page` is null if the page was not read.
RowRecord makeRecord(FetchResult facts, const Expectations &expected = {}, const Page *page = nullptr,
                     const QList<Suspicion> &suspicions = {});

/// Makes the records of links that differ from a fetched one only in their fragment.
class SamePageRecords {
public:
    /// `fetched` must be from a run that follows links.
    explicit SamePageRecords(const RowRecord &fetched);

    [[nodiscard]] RowRecord recordFor(qsizetype index, const QString &url) const;

private:
    RowRecord m_page;
    std::optional<PageAnchors> m_anchors;
};

/// Turns the results of one batch into records. A row whose verdict depends on a follow-up request waits here
/// until that has finished, so a call may return no record or several.
class RowChecker {
public:
    RowChecker(Checks checks, ExpectationsOfRow expectationsOf);

    /// The batch must be started with this inspector. It is null if no check needs the pages.
    [[nodiscard]] std::shared_ptr<Inspector> makeInspector() const;

    QList<RowRecord> checkRow(InspectedResult result);
    QList<RowRecord> checkFollowUp(const InspectedResult &followUp);
    /// Call it when the batch is over. Returns the rows whose follow-ups were stopped, as unchecked.
    QList<RowRecord> takeWaitingRows();

private:
    [[nodiscard]] RowRecord recordOf(const InspectedResult &result,
                                     const std::optional<Suspicion> &fromProbe = {}) const;
    void addLinks(RowRecord &record, Inspection inspection, bool isInspected) const;
    void applyRobots(const InspectedResult &row, Page &page) const;
    /// Adds the row's record to `records`, unless the row has to wait for a follow-up.
    void checkOrWait(InspectedResult result, QList<RowRecord> &records);

    Checks m_checks;
    ExpectationsOfRow m_expectationsOf;
    // The keys of all three are origins. An origin that gave a proper error for its probe has no CatchAll.
    QHash<QString, std::optional<CatchAll>> m_probed;
    QHash<QString, std::optional<Fallible<RobotsTxt>>> m_robots;
    QHash<QString, QList<InspectedResult>> m_waiting;
};

} // namespace batchfetch
