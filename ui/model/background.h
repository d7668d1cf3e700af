#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

#include <memory>
#include <optional>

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
QFuture<void> runInBackground(QObject *context, Work work, Done done)
{
    const auto result = std::make_shared<std::optional<std::invoke_result_t<Work>>>();
    const auto promise = std::make_shared<QPromise<void>>();
    auto *watcher = new QFutureWatcher<void>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, result, done] {
        watcher->deleteLater();
        done(std::move(**result));
    });
    promise->start();
    watcher->setFuture(promise->future());
    backgroundPool().start([result, promise, work] {
        result->emplace(work());
        promise->finish();
    });
    return watcher->future();
}

/// For a value that takes long to free.
template <typename T>
void discardInBackground(T value)
{
    backgroundPool().start(
        [doomed = std::make_shared<std::optional<T>>(std::move(value))] { doomed->reset(); });
}

} // namespace batchfetch::ui
