#include "browser_test.h"
#include "private_network.h"
#include "system/process.h"

#include <QApplication>

int main(int argc, char *argv[])
{
    using namespace batchfetch::test;
    BrowserTest::isInPrivateNetwork = mayEnterPrivateNetwork();
    if (BrowserTest::isInPrivateNetwork)
        enterPrivateNetwork();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    batchfetch::prepareProcessForFetching();
    return runNamedTest();
}
