#include "stub_machine.h"
#include "stub_server.h"

using namespace batchfetch;
using namespace batchfetch::test;

class MemoryWatchTest : public TestCase {
    Q_OBJECT

    static constexpr qint64 gigabyte = qint64{1} << 30;

    /// The body never ends, and Qt reports nothing until it has.
    static Reply endlessLogin() { return {response(401, "whole").bytes.chopped(1)}; }

    /// If `isOfRequest` is set, aborting the request frees the memory.
    class GrowingMachine : public StubMachine {
    public:
        [[nodiscard]] qint64 memoryInUse() const override
        {
            const qint64 used = StubMachine::memoryInUse();
            // It is read once to notice the growth, once before the abort and once after it.
            return isOfRequest && used > 0 && ++m_readingsSinceGrowth > 2 ? 0 : used;
        }
        std::atomic<bool> isOfRequest = false;

    private:
        mutable std::atomic<int> m_readingsSinceGrowth = 0;
    };

private Q_SLOTS:
    void anAbortedRequestContinuesWithHead_data()
    {
        QTest::addColumn<bool>("isEndless");
        QTest::addColumn<int>("statusOfHead");
        QTest::addColumn<QString>("result");
        QTest::addColumn<QString>("methods");
        QTest::newRow("a login") << true << 401 << "unsure status"
                                 << "GET HEAD";
        QTest::newRow("HEAD is refused") << true << 405 << "unsure unreadable"
                                         << "GET HEAD";
        QTest::newRow("a bystander") << false << 405 << "ok"
                                     << "GET HEAD GET";
    }
    void anAbortedRequestContinuesWithHead()
    {
        QFETCH(bool, isEndless);
        QFETCH(int, statusOfHead);
        StubServer server;
        const QString url = server.script("/", {endlessLogin(), response(statusOfHead), response(200)});
        const auto machine = std::make_shared<GrowingMachine>();
        machine->isOfRequest = isEndless;
        StubbedFetch f;
        PoolThread::of(f.pool)->setMachine(machine);
        f.start({url});
        QTRY_COMPARE(server.requests().size(), 1);
        const int readings = machine->memoryReadings;
        QTRY_VERIFY(machine->memoryReadings > readings + 3);
        machine->memory = gigabyte;
        QTEST(blame(f.results().first()), "result");
        QStringList methods;
        for (const Request &request : server.requests())
            methods.append(request.method);
        QTEST(methods.join(' '), "methods");
    }
};

BATCHFETCH_TEST(MemoryWatchTest)
#include "tst_memory_watch.moc"
