#pragma once

#include <QObject>
#include <QThreadPool>

#include <functional>

namespace batchfetch {

/// Does a pool's work on files in order, on one other thread, so that a slow disk delays no timer and no row
/// that has nothing to save. The thread is made on first use and joined on destruction.
class DiskQueue : public QObject {
    Q_OBJECT

public:
    explicit DiskQueue(QObject *parent = nullptr);

    /// `job` holds `bytes` of memory until it has run. `then` is called afterwards, in this object's thread.
    void post(qint64 bytes, std::function<void()> job, std::function<void()> then = {});
    /// So much is waiting that nobody should read more for it before hasRoom().
    [[nodiscard]] bool isFull() const;

Q_SIGNALS:
    void hasRoom();

private:
    QThreadPool m_worker;
    qint64 m_waitingBytes = 0;
};

} // namespace batchfetch
