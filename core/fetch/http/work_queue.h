#pragma once

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <optional>

namespace batchfetch {

/// Does one kind of a pool's slow work in order, on one other thread, so that it delays no timer and no row
/// that has none. The thread is made on first use and joined on destruction. Where there is no room for it,
/// the work is done in the caller's.
class WorkQueue : public QObject {
    Q_OBJECT

public:
    explicit WorkQueue(const QString &threadName, QObject *parent = nullptr);

    /// `job` holds `bytes` of memory until it has run. `then` is called afterwards, in this object's thread.
    void post(qint64 bytes, std::function<void()> job, std::function<void()> then = {});
    /// So much is waiting that nobody should read more for it before hasRoom().
    [[nodiscard]] bool isFull() const;

Q_SIGNALS:
    void hasRoom();

private:
    QThreadPool m_worker;
    std::optional<bool> m_hasThread;
    qint64 m_waitingBytes = 0;
};

} // namespace batchfetch
