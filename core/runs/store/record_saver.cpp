#include "runs/store/record_saver.h"

#include "base/logging.h"
#include "runs/store/tables.h"

#include <QFileInfo>

namespace batchfetch {
namespace {

constexpr qsizetype fullGroupSize = 1000;
constexpr qsizetype maxWaitingRecords = 4 * fullGroupSize;

} // namespace

RecordSaver::RecordSaver(std::shared_ptr<RunStore> store, std::shared_ptr<RunWriter> writer, RunClock clock)
    : m_store(std::move(store)), m_writer(std::move(writer)), m_clock(clock)
{
}

RecordSaver::~RecordSaver()
{
    if (m_store->isSaved() && !m_finishing)
        post(commitJob());
    // The jobs refer to this object and to the store.
    m_writer->waitForJobs();
}

void RecordSaver::commitFullGroup()
{
    if (m_jobs == 0 && !m_hasFailed && !m_finishing && m_store->waiting() >= fullGroupSize)
        post(commitJob());
}

void RecordSaver::commitAnyGroup()
{
    if (m_jobs == 0 && !m_hasFailed && !m_finishing && m_store->isSaved() && m_store->waiting() > 0)
        post(commitJob());
}

bool RecordSaver::isBehind() const
{
    return !m_hasFailed && m_store->waiting() >= maxWaitingRecords;
}

void RecordSaver::finish(int keptRuns, const RunDigests &digests)
{
    m_finishing = true;
    if (!m_store->isSaved())
        return onWritten({});
    post([commit = commitJob(), path = m_store->file()->path(), name = m_store->file()->shownName(), keptRuns,
          run = m_store->run(), digests](Database &database) {
        auto problem = commit(database);
        // SQLite keeps writing to a file that has been moved or deleted.
        if (!path.isEmpty() && !QFileInfo::exists(path))
            problem = Problem{Text::tr("%1 was moved or deleted during the run.").arg(name)};
        if (!problem && keptRuns > 0)
            problem = database.transaction([&] { dropAllButNewest(database, keptRuns); });
        // The digests are only a cache, so a failure does not matter.
        if (!problem)
            std::ignore = database.transaction([&] { writeDigests(database, run, digests); });
        return problem;
    });
}

void RecordSaver::post(RunWriter::Job job)
{
    ++m_jobs;
    m_writer->post(std::move(job), [this](const std::optional<Problem> &problem) {
        const auto finishJob = [this, problem] {
            --m_jobs;
            onWritten(problem);
        };
        QMetaObject::invokeMethod(this, finishJob, Qt::QueuedConnection);
    });
}

void RecordSaver::onWritten(const std::optional<Problem> &problem)
{
    if (problem && !std::exchange(m_hasFailed, true)) {
        qCDebug(runLog) << "records are no longer written:" << problem->message;
        if (m_store->isSaved())
            m_failure = problem;
    }
    if (!m_finishing) {
        commitFullGroup();
        Q_EMIT committed();
    } else if (m_jobs == 0) {
        m_writer->unlock(
            [this] { QMetaObject::invokeMethod(this, &RecordSaver::finished, Qt::QueuedConnection); });
    }
}

RunWriter::Job RecordSaver::commitJob() const
{
    return [store = m_store.get(), clock = m_clock](Database &database) {
        return store->commit(database, clock);
    };
}

} // namespace batchfetch
