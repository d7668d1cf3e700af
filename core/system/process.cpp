#include "system/process.h"

#include <QNetworkProxyFactory>

namespace batchfetch {
namespace {

QtMessageHandler defaultHandler = nullptr;

/// Qt warns about faults of servers, which the rows already report, and on Windows about a lock file that it
/// cannot make, which the caller reports.
void dropNeedlessWarnings(QtMsgType type, const QMessageLogContext &context, const QString &message)
{
    const QByteArrayView category(context.category);
    const bool aboutNetwork = category.startsWith("qt.network") || category.startsWith("qt.tlsbackend") ||
                              message.startsWith(u"QNetworkReply") || message.startsWith(u"QHttpNetwork") ||
                              message.startsWith(u"QIODevice::read (QSslSocket") ||
                              message.startsWith(u"QAbstractSocket");
    if (type != QtWarningMsg || !(aboutNetwork || message.startsWith(u"Got unexpected locking error")))
        defaultHandler(type, context, message);
}

} // namespace

void prepareProcessForFetching()
{
    tuneProcess();
    // ProxyRules chooses the proxy, and Qt must not choose a second time.
    QNetworkProxyFactory::setUseSystemConfiguration(false);
    defaultHandler = qInstallMessageHandler(dropNeedlessWarnings);
}

} // namespace batchfetch
