#include "test_case.h"

#include "system/process.h"
#include "this_system.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QRegularExpression>

namespace batchfetch::test {
namespace {

QMap<QString, TestFactory> &registeredTests()
{
    static QMap<QString, TestFactory> tests;
    return tests;
}

} // namespace

void TestCase::init()
{
    // The offscreen platform says what it lacks. On Windows, QLockFile says that a folder is missing, and the
    // console of a program that has just ended may still hold a temporary folder.
    static const QRegularExpression unexpected(
        QString("^(?!This plugin does not support %1)")
            .arg(isWindows ? "|Got unexpected locking error|QTemporaryDir: Unable to remove" : ""));
    QTest::failOnWarning(unexpected);
    setUp();
}

bool registerTest(const char *file, const TestFactory &make)
{
    registeredTests().insert(QFileInfo(file).baseName().section('_', 1), make);
    return true;
}

int runNamedTest()
{
    QStringList arguments = QCoreApplication::arguments();
    const auto make = registeredTests().value(arguments.value(1));
    if (!make) {
        qCritical("Name one of: %s", qPrintable(registeredTests().keys().join(' ')));
        return 2;
    }
    arguments.removeAt(1);
    const int failures = QTest::qExec(make().get(), arguments);
    // The ordinary way out can hang on Windows. Elsewhere it is needed, for the check for leaks.
    if (isWindows)
        exitProcess(failures);
    return failures;
}

} // namespace batchfetch::test
