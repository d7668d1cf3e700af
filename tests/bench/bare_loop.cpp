// A minimal QNetworkAccessManager loop, as a baseline: each of several managers takes the next URL. It has no
// per-host limit, and reports nothing. Usage: bare_loop LIST CONCURRENCY TIMEOUT_S

#include "files.h"

#include <QCoreApplication>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    QByteArrayList urls = batchfetch::test::readFile(arguments.value(1)).trimmed().split('\n');
    QNetworkRequest request;
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setTransferTimeout(arguments.value(3).toInt() * 1000);

    qsizetype left = urls.size();
    const auto sendNext = [&](QNetworkAccessManager *manager) {
        if (urls.isEmpty())
            return;
        request.setUrl(QUrl::fromEncoded(urls.takeFirst()));
        manager->get(request);
    };
    for (int lane = arguments.value(2).toInt(); lane > 0; --lane) {
        auto *manager = new QNetworkAccessManager(qApp);
        manager->setProxy(QNetworkProxy::NoProxy);
        QObject::connect(manager, &QNetworkAccessManager::finished, manager,
                         [&, manager](QNetworkReply *reply) {
                             reply->readAll();
                             reply->deleteLater();
                             if (--left == 0)
                                 std::_Exit(0);
                             sendNext(manager);
                         });
        sendNext(manager);
    }
    return QCoreApplication::exec();
}
