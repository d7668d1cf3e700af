#include "input/recent_files.h"

#include <QFileInfo>

namespace batchfetch::ui {

void RecentFiles::setPaths(const QStringList &paths)
{
    constexpr qsizetype mostKept = 6;
    m_paths = paths.mid(0, mostKept);
    Q_EMIT changed();
}

void RecentFiles::note(const QString &path)
{
    const QFileInfo file(path);
    QStringList paths = m_paths;
    paths.removeAll(file.absoluteFilePath());
    if (file.isFile())
        paths.prepend(file.absoluteFilePath());
    setPaths(paths);
}

} // namespace batchfetch::ui
