#pragma once

#include <batchfetch/problem.h>

#include <QFile>
#include <QLockFile>

#include <memory>

namespace batchfetch {

/// An output file that is replaced only by commit(). Until then the content goes to a hidden file beside it,
/// which the next writer removes if this one is killed. Devices and pipes are written directly. Each Problem
/// is the end of a sentence that names the file.
///
/// QSaveFile is not used, because it would replace a device, and because a later run could not recognise its
/// temporary files.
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
    /// If another program holds the file open, the content is kept under a similar name, which the Problem
    /// gives.
    std::optional<Problem> commit();
    /// Whether commit() failed while it overwrote a file that could not be replaced.
    [[nodiscard]] bool hasDamagedTarget() const { return m_hasDamagedTarget; }
    /// Removes the hidden file and the lock. It does nothing after commit().
    void discard();

private:
    std::optional<Problem> openHidden();
    std::optional<Problem> keepBesideTarget();
    std::optional<Problem> copyOverTarget();

    QString m_path;
    /// The path with symbolic links resolved.
    QString m_target;
    QFile m_file;
    bool m_isHidden = false;
    bool m_hasDamagedTarget = false;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace batchfetch
