#pragma once

#include <batchfetch/problem.h>

#include <QFile>
#include <QLockFile>

#include <memory>

namespace batchfetch {

/// A file that results are written to. One that exists stays whole until commit(): the new content goes to a
/// hidden file beside it, which the next writer removes if this one is killed. Devices and pipes are written
/// directly.
///
/// QSaveFile would replace a device, and gives its temporary files names that no later run could know as its
/// own. Each Problem is the end of a sentence that names the file.
class OutputFile {
public:
    /// How a file that does not exist yet is written.
    enum class IfNew { Hidden, Direct };

    explicit OutputFile(QString path) : m_path(std::move(path)) {}
    ~OutputFile() { discard(); }
    Q_DISABLE_COPY_MOVE(OutputFile)

    std::optional<Problem> open(IfNew ifNew = IfNew::Hidden);
    /// It may be given to a writer before open().
    QFile &device() { return m_file; }
    std::optional<Problem> commit();
    /// Removes the hidden file and the lock. It does nothing after commit().
    void discard();

private:
    std::optional<Problem> openHidden();
    std::optional<Problem> copyOverTarget();

    QString m_path;
    /// Behind any symbolic link.
    QString m_target;
    QFile m_file;
    bool m_isHidden = false;
    /// Keeps a second writer from the same file.
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace batchfetch
