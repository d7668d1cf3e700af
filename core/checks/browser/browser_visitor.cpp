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
    struct Task {
        Visit visit;
        Transfer::Shared shared;
        Callbacks callbacks;
        /// It was running when the browser died, and may be the reason.
        bool isSuspect = false;
        std::unique_ptr<PageVisit> running{};
    };
    using TaskIterator = std::list<Task>::iterator;

    void startTasks();
    void onBrowserEnded(const QString &why);
    void finish(TaskIterator task, const VisitResult &result);
    void fail(TaskIterator task, CauseId fault, const QString &message);

    const QString m_program;
    const QString m_pictureFolder;
    std::unique_ptr<Browser> m_browser;
    std::list<Task> m_tasks;
    int m_failedStarts = 0;
    QString m_whyNotStarted;
};

void BrowserVisitor::start(const Visit &visit, const Transfer::Shared &shared, Callbacks callbacks)
{
    m_tasks.push_back({visit, shared, std::move(callbacks)});
    startTasks();
}

void BrowserVisitor::startTasks()
{
    if (m_failedStarts >= maxFailedStarts) {
        for (auto next = m_tasks.begin(); next != m_tasks.end();) {
            if (const auto task = next++; !task->running)
                fail(task, "no-browser", m_whyNotStarted);
        }
        return;
    }
    if (!m_browser && !m_tasks.empty()) {
        m_browser = std::make_unique<Browser>(m_program, m_tasks.front().shared.plan.options(),
                                              Browser::Mode::Headless);
        connect(m_browser.get(), &Browser::ready, this, &BrowserVisitor::startTasks);
        connect(m_browser.get(), &Browser::ended, this, &BrowserVisitor::onBrowserEnded);
    }
    // Suspects run one at a time, so that a page which kills the browser costs only its own row.
    for (auto task = m_tasks.begin(); task != m_tasks.end() && m_browser->isReady(); ++task) {
        if (task->isSuspect && task != m_tasks.begin())
            break;
        if (!task->running) {
            const auto done = [this, task](const VisitResult &result) {
                QTimer::singleShot(0, this, [=, this] {
                    finish(task, result);
                    startTasks();
                });
            };
            task->running =
                std::make_unique<PageVisit>(*m_browser, task->visit, task->shared, m_pictureFolder,
                                            Callbacks{task->callbacks.requested, done});
        }
        if (task->isSuspect)
            break;
    }
}

void BrowserVisitor::onBrowserEnded(const QString &why)
{
    m_failedStarts = m_browser->isReady() ? 0 : m_failedStarts + 1;
    m_whyNotStarted = why;
    for (auto next = m_tasks.begin(); next != m_tasks.end();) {
        const auto task = next++;
        if (!task->running || task->running->hasLeftBrowser())
            continue;
        task->running.reset();
        if (std::exchange(task->isSuspect, true))
            fail(task, "unsettled", Text::tr("The browser died twice while it was loading this page."));
    }
    m_browser.reset();
    startTasks();
}

void BrowserVisitor::finish(TaskIterator task, const VisitResult &result)
{
    task->callbacks.done(result);
    m_tasks.erase(task);
}

void BrowserVisitor::fail(TaskIterator task, CauseId fault, const QString &message)
{
    VisitResult result;
    result.url = displayUrl(task->visit.url);
    result.outcome = Outcome::Protocol;
    result.message = message;
    result.fault = fault;
    finish(task, result);
}

} // namespace

VisitorFactory browserVisitorFor(const Checks &checks)
{
    return [checks] { return std::make_unique<BrowserVisitor>(checks); };
}

} // namespace batchfetch
