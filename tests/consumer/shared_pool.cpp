#include <batchfetch/batch_fetcher.h>
#include <batchfetch/verdict.h>

#include <QCoreApplication>
#include <QThread>

using namespace batchfetch;

static void check(const FetchPool &pool, const QStringList &urls)
{
    QEventLoop loop;
    BatchFetcher fetcher(pool);
    QObject::connect(&fetcher, &BatchFetcher::resultReady, &loop, [](const FetchResult &result) {
        std::printf("%s %s\n", qPrintable(verdictName(judge(result).verdict)), qPrintable(result.url));
    });
    QObject::connect(&fetcher, &BatchFetcher::finished, &loop, &QEventLoop::quit);
    if (const auto refusal = fetcher.start(urls))
        qCritical("%s", qPrintable(refusal->message));
    else
        loop.exec();
}

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList urls = QCoreApplication::arguments().mid(1);
    const FetchPool pool(4); // for both threads together
    const std::unique_ptr<QThread> other(QThread::create([&] { check(pool, urls); }));
    other->start();
    check(pool, urls);
    other->wait();
}
