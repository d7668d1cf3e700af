#pragma once

#include "runs/store/run_file.h"

namespace batchfetch::ui {

/// The folder in which tabs save their runs until the user names a file. A tab's file is identified by an
/// entry: a plain file name for an automatic file in this folder, or an absolute path for a file that the
/// user has named.
///
/// A tab's file is known by an *entry*: a bare name for one of these automatic files, and an absolute path
/// for one that the user has named.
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
