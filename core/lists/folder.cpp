#include "lists/folder.h"

#include "system/files.h"

#include <QDir>
#include <QSet>

namespace batchfetch {
namespace {

/// Collects the notices of many files, and gives each sentence once.
class FileNotices {
public:
    void add(const QString &file, const QString &sentence)
    {
        if (!m_files.contains(sentence))
            m_sentences.append(sentence);
        m_files[sentence].append(file);
    }

    void appendTo(QStringList &notices) const
    {
        constexpr qsizetype maxShown = 20;
        for (const QString &sentence : m_sentences.mid(0, maxShown)) {
            const QStringList files = m_files.value(sentence);
            notices.append(firstAndOthers(printable(files.first()), files.size()) + QLatin1String(": ") +
                           sentence);
        }
        addCountNotice(notices, m_sentences.size() - maxShown,
                       Text::tr("%1 more notice is left out. To see it, read a smaller folder."),
                       Text::tr("%1 more notices are left out. To see them, read a smaller folder."));
    }

private:
    QStringList m_sentences;
    QHash<QString, QStringList> m_files;
};

bool isHidden(const QFileInfo &file)
{
    return file.isHidden() || file.fileName().startsWith(u'.');
}

bool isLink(const QFileInfo &file)
{
    return file.isSymbolicLink() || file.isJunction();
}

/// A link is judged by where it leads too, which must not be a folder around the one that was given.
bool mayEnter(const QFileInfo &folder, const QString &root)
{
    const QString real = realPathOf(folder.filePath());
    const bool leadsUp = root.startsWith(real.endsWith(u'/') ? real : real + u'/');
    return !isHidden(folder) && !(isLink(folder) && (leadsUp || isHidden(QFileInfo(real))));
}

/// Returns the paths of the regular files below a folder, relative to it and sorted. It enters each folder
/// only once, however many links lead to it.
QStringList filesBelow(const QString &folder)
{
    QStringList files;
    const QString root = realPathOf(folder);
    QSet<QString> entered;
    // Links wait until all real folders are done, so that a file is called by its real path.
    QStringList waiting{QString()};
    while (!waiting.isEmpty()) {
        const QString prefix = waiting.takeFirst();
        const QDir current(QDir(folder).filePath(prefix));
        const QString real = realPathOf(current.path());
        if (entered.contains(real))
            continue;
        entered.insert(real);
        // A folder that cannot be listed is returned as a file, so that the user hears of it.
        if (!current.isReadable() && !prefix.isEmpty())
            files.append(prefix.chopped(1));
        const QFileInfoList entries =
            current.entryInfoList(QDir::Files | QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name);
        for (const QFileInfo &entry : entries) {
            // Qt would follow a Windows shortcut, which is an ordinary file.
            if (entry.isShortcut() || entry.isFile())
                files.append(prefix + entry.fileName());
            else if (entry.isDir() && mayEnter(entry, root))
                waiting.insert(isLink(entry) ? waiting.size() : 0, prefix + entry.fileName() + u'/');
        }
    }
    files.sort();
    return files;
}

} // namespace

Fallible<UrlList> readFolder(const QString &folder, const FolderFileReader &read)
{
    QList<UrlList> lists;
    SkippedLinks skipped;
    FileNotices unread;
    FileNotices notices;
    qsizetype filesRead = 0;
    qsizetype otherFiles = 0;
    qsizetype hiddenFiles = 0;
    qsizetype rows = 0;
    for (const QString &path : filesBelow(folder)) {
        // Files such as .env and .git-credentials have URLs that are secrets.
        if (const QFileInfo file(QDir(folder).filePath(path));
            isHidden(file) && file.fileName() != u".htaccess") {
            ++hiddenFiles;
            continue;
        }
        auto result = read(path);
        if (!result) {
            ++otherFiles;
        } else if (!*result) {
            unread.add(path, Text::tr("Not read. %1").arg(result->problem().message));
        } else if (UrlList &list = **result; list.isOwnExport) {
            // Last time's results may have been saved here, and would double every row.
            unread.add(path, Text::tr("Not read, since it has results of BatchFetch."));
        } else {
            ++filesRead;
            skipped += list.skipped;
            for (const QString &sentence : std::exchange(list.notices, {}))
                notices.add(path, sentence);
            if ((rows += list.rows.size()) > maxListRows)
                return tooManyRows();
            if (!list.rows.isEmpty())
                lists.append(std::move(list));
        }
    }

    const qsizetype withLinks = lists.size();
    auto joined = joinLists(std::move(lists));
    if (!joined)
        return joined;
    joined->showsSources = true;
    joined->needsBaseUrl = skipped.relative > 0;
    QStringList &all = joined->notices;
    all.append(
        Text::tr("Read %1, and found links in %2.")
            .arg(counted(filesRead, Text::tr("%1 file"), Text::tr("%1 files")), formatCount(withLinks)));
    addCountNotice(all, otherFiles, Text::tr("Skipped %1 file that is neither text nor a document."),
                   Text::tr("Skipped %1 files that are neither text nor documents."));
    addCountNotice(all, hiddenFiles, Text::tr("Skipped %1 hidden file."),
                   Text::tr("Skipped %1 hidden files."));
    skipped.addNotices(all);
    unread.appendTo(all);
    notices.appendTo(all);
    return joined;
}

} // namespace batchfetch
