// Lets ThreadSanitizer judge our code beside a Qt that was built without it.
//
// It cannot see Qt's own locks, and would take every queued call for a race. So the linker sends the
// functions by which we hand work to another thread, or wait for one, through here, where it is told of just
// that order. Their names are those of Qt 6.4. This file is compiled without the sanitizer.

#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

using SlotObject = QtPrivate::QSlotObjectBase;

bool realInvoke(QObject *receiver, SlotObject *slot, Qt::ConnectionType type,
                void *result) asm("__real_" INVOKE_METHOD);
bool orderedInvoke(QObject *receiver, SlotObject *slot, Qt::ConnectionType type,
                   void *result) asm("__wrap_" INVOKE_METHOD);
void orderedStartJob(QThreadPool *pool, std::function<void()> job, int priority) asm("__wrap_" START_JOB);
void realStartThread(QThread *thread, QThread::Priority priority) asm("__real_" START_THREAD);
void orderedStartThread(QThread *thread, QThread::Priority priority) asm("__wrap_" START_THREAD);
bool realWait(QThread *thread, QDeadlineTimer deadline) asm("__real_" WAIT_FOR_THREAD);
bool orderedWait(QThread *thread, QDeadlineTimer deadline) asm("__wrap_" WAIT_FOR_THREAD);
const char *sanitizerOptions() asm("__tsan_default_options");

namespace {

class OrderedSlot : public SlotObject {
public:
    /// `waiter` is where a blocked caller learns that the call is over, or null.
    OrderedSlot(SlotObject *slot, void *waiter) : SlotObject(&dispatch), m_slot(slot), m_waiter(waiter)
    {
        __tsan_release(this);
    }

private:
    static void dispatch(int operation, SlotObject *base, QObject *receiver, void **arguments,
                         bool * /*equal*/)
    {
        auto *self = static_cast<OrderedSlot *>(base);
        __tsan_acquire(self);
        if (operation == Destroy) {
            self->m_slot->destroyIfLastRef();
            delete self;
        } else if (operation == Call) {
            self->m_slot->call(receiver, arguments);
            // The caller may hold the last reference, and so be the one to destroy it.
            __tsan_release(self);
            if (self->m_waiter)
                __tsan_release(self->m_waiter);
        }
    }

    SlotObject *m_slot;
    void *m_waiter;
};

class OrderedJob : public QRunnable {
public:
    explicit OrderedJob(std::function<void()> job) : m_job(std::move(job)) { __tsan_release(this); }

    void run() override
    {
        __tsan_acquire(this);
        m_job();
    }

private:
    std::function<void()> m_job;
};

} // namespace

bool orderedInvoke(QObject *receiver, SlotObject *slot, Qt::ConnectionType type, void *result)
{
    const bool blocks = type == Qt::BlockingQueuedConnection;
    int waiter = 0;
    const bool invoked =
        realInvoke(receiver, new OrderedSlot(slot, blocks ? &waiter : nullptr), type, result);
    if (blocks)
        __tsan_acquire(&waiter);
    return invoked;
}

void orderedStartJob(QThreadPool *pool, std::function<void()> job, int priority)
{
    pool->start(new OrderedJob(std::move(job)), priority);
}

void orderedStartThread(QThread *thread, QThread::Priority priority)
{
    // The last thing that a thread does is to delete what was left for later, in order.
    const auto leaveMark = [thread] {
        auto *mark = new QObject;
        QObject::connect(mark, &QObject::destroyed, [thread] { __tsan_release(thread); });
        mark->deleteLater();
    };
    QObject::connect(thread, &QThread::finished, thread, leaveMark, Qt::DirectConnection);
    realStartThread(thread, priority);
}

bool orderedWait(QThread *thread, QDeadlineTimer deadline)
{
    const bool ended = realWait(thread, deadline);
    __tsan_acquire(thread);
    return ended;
}

const char *sanitizerOptions()
{
    return "ignore_noninstrumented_modules=1:halt_on_error=1";
}
