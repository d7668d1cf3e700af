#pragma once

#include <QProcess>

namespace batchfetch {

/// The names and paths under which Chromium, Chrome and Edge are installed, in order of preference.
QStringList usualBrowsers();

/// Prepares `process`, whose arguments are set, to run one of them. Its standard input and output become the
/// DevTools pipe, and its files go into `folder`, where browserLogIn() gets its standard error. Unless it
/// `isVisible`, it cannot reach the user's desktop.
void prepareBrowserProcess(QProcess &process, const QString &folder, bool isVisible);
/// Kills the browser with all of its helper processes, and waits until they are gone.
void endBrowserProcess(QProcess &process, qint64 processId, const QString &folder);

inline QString browserLogIn(const QString &folder)
{
    return folder + QLatin1String("/log");
}

/// Whether the folder is this user's own, and not a link to another.
bool isOwnFolder(const QString &path);

} // namespace batchfetch
