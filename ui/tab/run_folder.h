#pragma once

#include "runs/store/run_file.h"

namespace batchfetch::ui {

/// Where tabs keep their runs until the user names a file.
///
/// A tab's file is known by an *entry*: a bare name for one of these automatic files, and an absolute path
/// for one that the user has named.
class RunFolder {
public:
    /// With no folder, automatic files are temporary.
    explicit RunFolder(QString path = {}) : m_path(std::move(path)) {}

    [[nodiscard]] static bool isAutomatic(const QString &entry);
    /// The file is made by its first run.
    [[nodiscard]] static QString newEntry();
    [[nodiscard]] std::shared_ptr<RunFile> fileOf(const QString &entry) const;
    /// Of the automatic files that exist, the oldest first.
    [[nodiscard]] QStringList entries() const;
    /// Leaves a file that the user has named.
    void discard(const QString &entry) const;

private:
    QString m_path;
};

} // namespace batchfetch::ui
