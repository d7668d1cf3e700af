#pragma once

#include "checks/suspicion/probe.h"
#include "fetch/http/inspector.h"
#include "lists/run_list.h"
#include "runs/judge/expectation.h"

#include <QSet>

#include <mutex>

namespace batchfetch {

/// What is kept of a row's last response until the row is judged.
struct Reading {
    /// Without its start and its markup.
    Page page;
    std::optional<Suspicion> suspicion{};
    /// Only with Checks::probes.
    PageFingerprint likeness{};
};

/// Has the pool read a batch's pages, and keeps the readings for the run's thread.
class PageInspector : public Inspector, public std::enable_shared_from_this<PageInspector> {
public:
    /// Null if nothing needs a page to be read.
    static std::shared_ptr<PageInspector> makeFor(std::shared_ptr<const RunList> list, const Checks &checks);
    PageInspector(std::shared_ptr<const RunList> list, Checks checks);

    void warmUp() const override;
    Opened open(const Response &response) override;
    QList<WebUrl> probesAfter(const FetchResult &row) override;

    /// For each result of the batch, once. There is a reading if its outcome is a response.
    std::optional<Reading> take(const FetchResult &row);

private:
    class Reader;

    const std::shared_ptr<const RunList> m_list;
    const Checks m_checks;
    const QList<Pattern> m_sources;
    const QString m_madeUpPath;
    QSet<QString> m_probedOrigins; // the pool's thread's

    std::mutex m_mutex;
    QHash<qsizetype, Reading> m_readings;
};

} // namespace batchfetch
