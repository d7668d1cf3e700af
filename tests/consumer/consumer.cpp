#include <batchfetch/fetch_all.h>

#include <QCoreApplication>

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const auto batch = batchfetch::fetchAll(QCoreApplication::arguments().mid(1));
    if (batch.refusal)
        qCritical("%s", qPrintable(batch.refusal->message));
    for (const batchfetch::FetchResult &result : batch.results)
        std::printf("%d %s\n", result.status.value_or(0), qPrintable(result.url));
    return batch.refusal ? 2 : 0;
}
