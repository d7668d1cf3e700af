#pragma once

#include "runs/run_rows.h"
#include "runs/store/run_file.h"

#include <batchfetch/run.h>

#include <QFileInfo>

namespace batchfetch::ui {

/// The lists and run files that were opened or saved most recently, newest first.
class RecentFiles : public QObject {
    Q_OBJECT

public:
    static constexpr qsizetype maxCount = 6;

    [[nodiscard]] const QStringList &paths() const { return m_paths; }
    void setPaths(const QStringList &paths)
    {
        m_paths = paths.mid(0, maxCount);
        Q_EMIT changed(m_paths);
    }
    /// Moves a file to the front, or removes it if it no longer exists.
    void add(const QString &path)
    {
        const QFileInfo file(path);
        m_paths.removeAll(file.absoluteFilePath());
        setPaths(file.isFile() || file.isDir() ? QStringList{file.absoluteFilePath()} + m_paths : m_paths);
    }

Q_SIGNALS:
    void changed(const QStringList &paths);

private:
    QStringList m_paths;
};

/// The objects that the tabs of a window share. It must outlive them.
struct Workspace {
    FetchPool pool{maxProgramConcurrency};
    BodyAllowance bodies{.perBody = qint64{256} * 1024, .left = 200'000'000, .reserve = 160'000'000};
    /// The user is asked before unexported results are discarded that took longer than this to fetch.
    std::chrono::milliseconds confirmDiscardAfter = std::chrono::minutes(1);
    RecentFiles recentFiles;
    /// See Exporter::Exporter(). It is empty until the first export.
    QString exportFileType{};
};

/// The folder in which tabs save their runs until the user names a file. A tab's file is identified by an
/// entry: a plain file name for an automatic file in this folder, or an absolute path for a file that the
/// user has named.
class RunFolder {
public:
    /// If `path` is empty, the automatic files are temporary.
    explicit RunFolder(QString path = {}) : m_path(std::move(path)) {}

    [[nodiscard]] static bool isAutomatic(const QString &entry);
    /// The file is not created until its first run.
    [[nodiscard]] static QString newEntry();
    [[nodiscard]] std::shared_ptr<RunFile> fileOf(const QString &entry) const;
    /// Returns the existing automatic files, oldest first.
    [[nodiscard]] QStringList entries() const;
    /// Deletes an automatic file. A file that the user has named is never deleted.
    void discard(const QString &entry) const;

private:
    QString m_path;
};

} // namespace batchfetch::ui
