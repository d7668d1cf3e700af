#include "checks/browser/browser_visitor.h"

#include "base/text.h"
#include "base/url/password.h"
#include "checks/browser/page_visit.h"

#include <list>

namespace batchfetch {
namespace {

// More tabs would take more than 700 MB, and two cores are busy with these.
constexpr int maxTabs = 4;
// A browser that fails to start this often in a row is not tried again.
constexpr int maxFailedStarts = 3;

class BrowserVisitor : public QObject, public Visitor {
public:
    explicit BrowserVisitor(const Checks &checks)
        : m_program(checks.browserProgram), m_pictureFolder(checks.screenshotFolder)
    {
    }

    [[nodiscard]] int capacity() const override { return maxTabs; }
    void start(const Visit &visit, const Transfer::Shared &shared, Callbacks callbacks) override;

private:
    struct Job {
        Visit visit;
        Transfer::Shared shared;
        Callbacks callbacks;
        /// It was running when the browser died, and may be the reason.
        bool isSuspect = false;
        std::unique_ptr<PageVisit> running{};
    };
    using JobIterator = std::list<Job>::iterator;

    void startJobs();
    void onBrowserEnded(const QString &why);
    void finish(JobIterator job, const VisitResult &result);
    void fail(JobIterator job, CauseId fault, const QString &message);

    const QString m_program;
    const QString m_pictureFolder;
    std::unique_ptr<Browser> m_browser;
    std::list<Job> m_jobs;
    int m_failedStarts = 0;
    QString m_whyNotStarted;
};

void BrowserVisitor::start(const Visit &visit, const Transfer::Shared &shared, Callbacks callbacks)
{
    m_jobs.push_back({visit, shared, std::move(callbacks)});
    startJobs();
}

void BrowserVisitor::startJobs()
{
    if (m_failedStarts >= maxFailedStarts) {
        for (auto next = m_jobs.begin(); next != m_jobs.end();) {
            if (const auto job = next++; !job->running)
                fail(job, "no-browser", m_whyNotStarted);
        }
        return;
    }
    if (!m_browser && !m_jobs.empty()) {
        m_browser = std::make_unique<Browser>(m_program, m_jobs.front().shared.plan.options(),
                                              Browser::Mode::Headless);
        connect(m_browser.get(), &Browser::ready, this, &BrowserVisitor::startJobs);
        connect(m_browser.get(), &Browser::ended, this, &BrowserVisitor::onBrowserEnded);
    }
    // Suspects run one at a time, so that a page which kills the browser costs only its own row.
    for (auto job = m_jobs.begin(); job != m_jobs.end() && m_browser->isReady(); ++job) {
        if (job->isSuspect && job != m_jobs.begin())
            break;
        if (!job->running) {
            const auto done = [this, job](const VisitResult &result) {
                QTimer::singleShot(0, this, [=, this] {
                    finish(job, result);
                    startJobs();
                });
            };
            job->running = std::make_unique<PageVisit>(*m_browser, job->visit, job->shared, m_pictureFolder,
                                                       Callbacks{job->callbacks.requested, done});
        }
        if (job->isSuspect)
            break;
    }
}

void BrowserVisitor::onBrowserEnded(const QString &why)
{
    m_failedStarts = m_browser->isReady() ? 0 : m_failedStarts + 1;
    m_whyNotStarted = why;
    for (auto next = m_jobs.begin(); next != m_jobs.end();) {
        const auto job = next++;
        if (!job->running || job->running->hasLeftBrowser())
            continue;
        job->running.reset();
        if (std::exchange(job->isSuspect, true))
            fail(job, "unsettled", Text::tr("The browser died twice while it was loading this page."));
    }
    m_browser.reset();
    startJobs();
}

void BrowserVisitor::finish(JobIterator job, const VisitResult &result)
{
    job->callbacks.done(result);
    m_jobs.erase(job);
}

void BrowserVisitor::fail(JobIterator job, CauseId fault, const QString &message)
{
    VisitResult result;
    result.url = displayUrl(job->visit.url);
    result.outcome = Outcome::Protocol;
    result.message = message;
    result.fault = fault;
    finish(job, result);
}

} // namespace

VisitorFactory browserVisitorFor(const Checks &checks)
{
    return [checks] { return std::make_unique<BrowserVisitor>(checks); };
}

} // namespace batchfetch
