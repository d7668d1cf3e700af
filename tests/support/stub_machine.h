#pragma once

#include "checks.h"
#include "fetch/pool_thread.h"

#include <batchfetch/batch_fetcher.h>
#include <batchfetch/verdict.h>

#include <condition_variable>

namespace batchfetch::test {

/// A Machine whose names, routes, limits and clock are set by the test. It asks no real resolver.
///
/// The start of a name decides its answer: "gone" does not exist, "fail" fails, "silent" hangs until
/// release(), "blocked" is 0.0.0.0, and "two" is 127.0.0.2 and then 127.0.0.1. Any other name is 127.0.0.1.
class StubMachine : public Machine {
public:
    [[nodiscard]] Lookup lookUp(const QString &name) const override
    {
        std::unique_lock lock(m_mutex);
        m_asked.append(name);
        m_change.wait(lock, [&] { return m_isReleased || !name.startsWith("silent"); });
        if (name.startsWith("gone"))
            return {Lookup::Status::NoSuchName};
        if (name.startsWith("fail") || name.startsWith("silent") || !isOnline)
            return {Lookup::Status::Failed};
        if (name.startsWith("blocked"))
            return {Lookup::Status::Found, {QHostAddress::AnyIPv4, QHostAddress::AnyIPv6}};
        Lookup found{Lookup::Status::Found, {QHostAddress::LocalHost}};
        if (name.startsWith("two"))
            found.addresses.prepend(QHostAddress("127.0.0.2"));
        return found;
    }
    [[nodiscard]] bool hasRoute(const QHostAddress & /*address*/, quint16 /*port*/) const override
    {
        return isOnline;
    }
    [[nodiscard]] int descriptorsLeft() const override { return descriptors; }
    [[nodiscard]] int threadsLeft(int wanted) const override { return std::min<int>(wanted, threads); }
    [[nodiscard]] qint64 memoryInUse() const override
    {
        ++memoryReadings;
        return memory;
    }
    [[nodiscard]] std::chrono::milliseconds wallClock() const override
    {
        return Machine::wallClock() + std::chrono::minutes(minutesAhead);
    }

    [[nodiscard]] QStringList asked() const
    {
        const std::lock_guard lock(m_mutex);
        return m_asked;
    }
    void release()
    {
        const std::lock_guard lock(m_mutex);
        m_isReleased = true;
        m_change.notify_all();
    }

    std::atomic<bool> isOnline = true;
    std::atomic<int> descriptors = 900;
    std::atomic<int> threads = 900;
    std::atomic<int> minutesAhead = 0;
    std::atomic<qint64> memory = 0;
    mutable std::atomic<int> memoryReadings = 0;

private:
    mutable std::mutex m_mutex;
    mutable std::condition_variable m_change;
    mutable QStringList m_asked;
    bool m_isReleased = false;
};

/// Runs batches on a StubMachine, with no proxy.
struct StubbedFetch {
    StubbedFetch()
    {
        PoolThread::of(pool)->setMachine(machine);
        options.limits = {10'000, 64};
        options.proxy = QNetworkProxy::NoProxy;
        QObject::connect(&fetcher, &BatchFetcher::noticed,
                         [this](const QString &text) { notices.append(text); });
        QObject::connect(&fetcher, &BatchFetcher::resultReady, [this] { ++done; });
    }
    ~StubbedFetch() { machine->release(); }
    Q_DISABLE_COPY_MOVE(StubbedFetch)

    void start(const QStringList &urls)
    {
        if (const auto refusal = fetcher.start(urls, options))
            qFatal("%s", qPrintable(refusal->message));
    }
    QList<FetchResult> results()
    {
        if (!QTest::qWaitFor([this] { return !fetcher.isRunning(); }, 60'000))
            qFatal("The batch did not end");
        return fetcher.results();
    }
    QList<FetchResult> fetch(const QStringList &urls)
    {
        start(urls);
        return results();
    }

    std::shared_ptr<StubMachine> machine = std::make_shared<StubMachine>();
    FetchPool pool{64};
    FetchOptions options;
    QStringList notices;
    int done = 0;
    BatchFetcher fetcher{pool};
};

/// Returns the URL with another host name.
inline QString renamed(QString url, const QString &name)
{
    return url.replace("127.0.0.1", name);
}

} // namespace batchfetch::test
