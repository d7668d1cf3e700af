#include "job/process.h"

#include <QNetworkProxyFactory>

namespace batchfetch {
namespace {

QtMessageHandler defaultHandler = nullptr;

/// Qt warns about faults of servers, which the rows already report.
void dropNetworkWarnings(QtMsgType type, const QMessageLogContext &context, const QString &message)
{
    const QByteArrayView category(context.category);
    const bool aboutNetwork = category.startsWith("qt.network") || category.startsWith("qt.tlsbackend") ||
                              message.startsWith(u"QNetworkReply") || message.startsWith(u"QHttpNetwork") ||
                              message.startsWith(u"QIODevice::read (QSslSocket") ||
                              message.startsWith(u"QAbstractSocket");
    if (type != QtWarningMsg || !aboutNetwork)
        defaultHandler(type, context, message);
}

} // namespace

void prepareProcessForFetching()
{
    // For event loops made from here on, which is every lane's: GLib's makes a request a quarter slower.
    qputenv("QT_NO_GLIB", "1");
    // Qt may be built with this off, and the proxy variables would then be ignored.
    QNetworkProxyFactory::setUseSystemConfiguration(true);
    defaultHandler = qInstallMessageHandler(dropNetworkWarnings);
}

} // namespace batchfetch
