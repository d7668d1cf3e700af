#include "test_case.h"

#include <batchfetch/fetch_all.h>

#include <QCoreApplication>

int main(int argc, char *argv[])
{
    // The one check that cannot wait until there is an application.
    const auto refusal = batchfetch::fetchAll({"http://127.0.0.1:1/"}).refusal;
    if (!refusal || refusal->reason != batchfetch::Refusal::Reason::NoApplication)
        qFatal("fetchAll did not ask for a QCoreApplication");

    const QCoreApplication application(argc, argv);
    return batchfetch::test::runNamedTest();
}
