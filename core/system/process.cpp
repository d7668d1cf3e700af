#include "system/process.h"

#include "system/limits.h"

#include <QNetworkProxyFactory>

namespace batchfetch {
namespace {

QtMessageHandler defaultHandler = nullptr;

constexpr auto noGlib = "QT_NO_GLIB";

/// The first call is before the variable is changed.
const QByteArray &usersNoGlib()
{
    static const QByteArray value = qgetenv(noGlib);
    return value;
}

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
    if (usersNoGlib().isEmpty())
        qputenv(noGlib, "1");
    raiseDescriptorLimit();
    economiseOnAddressSpace();
    // The proxy variables are read by ProxyRules, and Qt must not apply them a second time.
    QNetworkProxyFactory::setUseSystemConfiguration(false);
    defaultHandler = qInstallMessageHandler(dropNetworkWarnings);
}

void withUsersEnvironment(const std::function<void()> &startProgram)
{
    // To Qt an empty one is none. Removing it would move the environment under the threads that read it.
    const QByteArray ours = qgetenv(noGlib);
    qputenv(noGlib, usersNoGlib());
    startProgram();
    qputenv(noGlib, ours);
}

} // namespace batchfetch
