#pragma once

#include <QFutureWatcher>
#include <QThreadPool>
#include <QtConcurrentRun>

namespace batchfetch::ui {

/// Not the global pool, for which Qt's image code waits on the GUI thread.
inline QThreadPool &backgroundPool()
{
    static QThreadPool pool;
    pool.setMaxThreadCount(4);
    return pool;
}

/// Runs `work` on another thread, and then `done` with its result on this one, unless `context` has gone.
/// `work` must own everything that it uses.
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

} // namespace batchfetch::ui
