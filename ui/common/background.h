#pragma once

#include <QFutureWatcher>
#include <QThreadPool>
#include <QtConcurrentRun>

#include <stop_token>

namespace batchfetch::ui {

/// Qt's image code waits for the global pool on the GUI thread, so long tasks get a pool of their own.
inline QThreadPool &backgroundPool()
{
    static QThreadPool pool;
    pool.setMaxThreadCount(4);
    return pool;
}

/// Runs `work` on another thread, and then calls `done` with its result on this thread, unless `context` has
/// been destroyed. `work` must own everything that it uses.
template <typename Work, typename Done>
QFuture<void> runInBackground(QObject *context, Work work, Done done, QThreadPool &pool = backgroundPool())
{
    auto *watcher = new QFutureWatcher<std::invoke_result_t<Work>>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, done] {
        watcher->deleteLater();
        done(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(&pool, std::move(work)));
    return QFuture<void>(watcher->future());
}

/// Runs tasks as runInBackground() does, but delivers only the result of the task that was started last.
/// Destroying it cancels that task.
class LatestTask {
public:
    explicit LatestTask(QObject *context) : m_context(context) {}
    ~LatestTask() { cancel(); }
    Q_DISABLE_COPY_MOVE(LatestTask)

    /// Cancels the running task and starts another. `work` may take a std::stop_token, so that it can return
    /// early when it is cancelled.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        cancel();
        m_stop = std::stop_source();
        const std::stop_token stop = m_stop.get_token();
        runInBackground(
            m_context,
            [task = std::move(work), stop] {
                if constexpr (std::is_invocable_v<Work, std::stop_token>)
                    return task(stop);
                else
                    return task();
            },
            [this, stop, done](auto result) {
                if (stop.stop_requested())
                    return;
                m_stop = std::stop_source(std::nostopstate);
                done(std::move(result));
            });
    }

    /// Drops the result of the running task, if there is one.
    void cancel() { std::exchange(m_stop, std::stop_source(std::nostopstate)).request_stop(); }
    /// Returns whether a result is still to be delivered. It is false inside `done`.
    [[nodiscard]] bool isRunning() const { return m_stop.stop_possible(); }

private:
    QObject *m_context;
    std::stop_source m_stop{std::nostopstate};
};

} // namespace batchfetch::ui
