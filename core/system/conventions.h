#pragma once

#include <QKeyCombination>
#include <QNetworkProxy>
#include <QStringList>

/// What the users of each system expect.
namespace batchfetch {

enum class Shell { Posix, PowerShell };

Shell usualShell();
/// How a shell finds batchfetch-cli: by that name, or by its path.
QString commandProgram();
/// Returns the files that an argument such as *.csv stands for, where the shell leaves that to the program.
/// Otherwise, or if there are none, it returns the argument.
QStringList expandWildcards(const QString &argument);
/// The keys that end the input in a terminal.
QString endOfInputKeys();
/// Returns `keys`, with Shift added if the system keeps them for itself.
QKeyCombination avoidSystemKeys(QKeyCombination keys);

/// The proxies that the system's settings offer for a URL, which may be none. If those settings name a
/// script, this blocks while it is fetched and run.
QList<QNetworkProxy> systemProxiesFor(const QUrl &url);

} // namespace batchfetch
