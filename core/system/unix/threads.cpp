#include "system/threads.h"

#include <ctime>
#include <memory>

#include <pthread.h>
#include <sched.h>

namespace batchfetch {
namespace {

void *runJob(void *job)
{
    const std::unique_ptr<std::function<void()>> owned(static_cast<std::function<void()> *>(job));
    (*owned)();
    return nullptr;
}

} // namespace

void favourThroughput()
{
#ifdef __linux__
    const sched_param parameters{};
    if (sched_getscheduler(0) == SCHED_OTHER)
        sched_setscheduler(0, SCHED_BATCH, &parameters);
#endif
}

bool startDetached(std::function<void()> job)
{
    constexpr std::size_t stackSize = std::size_t{1024} * 1024;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackSize);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    auto *owned = new std::function<void()>(std::move(job));
    pthread_t thread{};
    const bool started = pthread_create(&thread, &attributes, runJob, owned) == 0;
    pthread_attr_destroy(&attributes);
    if (!started)
        delete owned;
    return started;
}

std::chrono::nanoseconds threadProcessorTime()
{
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

} // namespace batchfetch
