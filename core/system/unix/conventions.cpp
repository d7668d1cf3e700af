#include "system/conventions.h"

#include <QCoreApplication>
#include <QOperatingSystemVersion>

namespace batchfetch {
namespace {

constexpr bool isMacOs = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS;

} // namespace

Shell usualShell()
{
    return Shell::Posix;
}

QString commandProgram()
{
    return QStringLiteral("batchfetch-cli");
}

QStringList expandWildcards(const QString &argument)
{
    return {argument};
}

QString endOfInputKeys()
{
    return QCoreApplication::translate("batchfetch::Text", "Ctrl+D");
}

QKeyCombination avoidSystemKeys(QKeyCombination keys)
{
    // Qt's Ctrl is the Command key there. These two minimise and hide the window.
    const bool isKept = isMacOs && (keys == (Qt::CTRL | Qt::Key_M) || keys == (Qt::CTRL | Qt::Key_H));
    return isKept ? QKeyCombination(keys.keyboardModifiers() | Qt::ShiftModifier, keys.key()) : keys;
}

QList<QNetworkProxy> systemProxiesFor(const QUrl &url)
{
    // On Linux, the environment variables are the system's settings.
    return isMacOs ? QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(url))
                   : QList<QNetworkProxy>();
}

} // namespace batchfetch
