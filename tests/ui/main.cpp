#include "system/process.h"
#include "test_case.h"

#include <QApplication>

int main(int argc, char *argv[])
{
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setAttribute(Qt::AA_Use96Dpi);
    const QApplication application(argc, argv);
    batchfetch::prepareProcessForFetching();
    return batchfetch::test::runNamedTest();
}
