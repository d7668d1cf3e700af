#include "system/conventions.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace batchfetch {

Shell usualShell()
{
    return Shell::PowerShell;
}

QString commandProgram()
{
    // Putting it on the PATH is the user's choice.
    const QString name = QStringLiteral("batchfetch-cli");
    const QString beside = QStandardPaths::findExecutable(name, {QCoreApplication::applicationDirPath()});
    return beside.isEmpty() || !QStandardPaths::findExecutable(name).isEmpty()
               ? name
               : QDir::toNativeSeparators(beside);
}

QStringList expandWildcards(const QString &argument)
{
    // Qt drops the prefix \\?\, whose question mark is no wildcard.
    const QString pattern = QDir::fromNativeSeparators(argument);
    const qsizetype wildcard = std::max(pattern.lastIndexOf(u'*'), pattern.lastIndexOf(u'?'));
    if (wildcard < 0)
        return {argument};
    const qsizetype start = pattern.lastIndexOf(u'/', wildcard) + 1;
    const qsizetype end = QString(pattern + u'/').indexOf(u'/', wildcard);
    // Brackets are ordinary characters on Windows, but not in Qt's patterns.
    const QString name = pattern.sliced(start, end - start).replace(u'[', QLatin1String("[[]"));
    QStringList paths;
    for (const QString &folder : expandWildcards(pattern.first(start))) {
        for (const QString &entry :
             QDir(folder).entryList({name}, QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot)) {
            const QString path = QDir::fromNativeSeparators(folder) + entry + pattern.sliced(end);
            if (QFileInfo::exists(path))
                paths.append(QDir::toNativeSeparators(path));
        }
    }
    return paths.isEmpty() ? QStringList{argument} : paths;
}

QString endOfInputKeys()
{
    return QCoreApplication::translate("batchfetch::Text", "Ctrl+Z and Enter");
}

QKeyCombination avoidSystemKeys(QKeyCombination keys)
{
    return keys;
}

QList<QNetworkProxy> systemProxiesFor(const QUrl &url)
{
    return QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(url));
}

} // namespace batchfetch
