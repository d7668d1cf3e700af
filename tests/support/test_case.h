#pragma once

#include <QTest>

#include <functional>
#include <memory>

namespace batchfetch::test {

/// The base of every test class. A warning that a test has not asked for with QTest::ignoreMessage() fails
/// it.
class TestCase : public QObject {
    Q_OBJECT

protected:
    /// Before each test function, in place of init().
    virtual void setUp() {}

private Q_SLOTS:
    void init();
};

using TestFactory = std::function<std::unique_ptr<TestCase>()>;
bool registerTest(const char *file, const TestFactory &make);

/// Runs the class that the first argument names, as "pool" names tst_pool.cpp. The rest are for Qt Test.
int runNamedTest();

} // namespace batchfetch::test

/// Stands where QTEST_MAIN would. Classes share a few programs, which build much faster than one each.
#define BATCHFETCH_TEST(Class)                                                                               \
    static const bool registered##Class =                                                                    \
        batchfetch::test::registerTest(__FILE__, [] { return std::make_unique<Class>(); });
