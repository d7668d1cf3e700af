#pragma once

#include "runs/run_rows.h"

#include <atomic>
#include <functional>
#include <shared_mutex>

namespace batchfetch {

class Database;
class RunWriter;

inline constexpr QStringView runFileSuffix = u".batchfetch";

/// The counts of one run, for a file's history.
struct RunSummary {
    /// The rows must be saved.
    static RunSummary of(const RunRows &rows);

    int number = 0;
    QString started;
    Tally tally;
    qint64 revision = 0;

    friend bool operator==(const RunSummary &, const RunSummary &) = default;
};

/// An SQLite database with the runs of a list. It keeps nothing open between calls, so other programs can
/// write to the file meanwhile. It is thread-safe. All calls block, and reading never changes the file.
class RunFile : public std::enable_shared_from_this<RunFile> {
public:
    /// This does not access the file. A missing file is created by its first run.
    static std::shared_ptr<RunFile> at(const QString &path);
    /// Returns a file without a name, which is deleted with this object.
    static std::shared_ptr<RunFile> temporary();
    /// Recognises a run file by its header, even if it is damaged.
    static bool isOne(const QString &path);
    /// Also accepts any file with the extension of a run file.
    static bool isMeant(const QString &path)
    {
        return path.endsWith(runFileSuffix, Qt::CaseInsensitive) || isOne(path);
    }
    /// Returns the path, and those of the auxiliary files that exist during writing and after a crash.
    static QStringList partsOf(const QString &path);
    /// Deletes the file and its auxiliary files.
    static void remove(const QString &path);

    /// Use at() or temporary() instead.
    RunFile(QString path, QString shownName) : m_path(std::move(path)), m_shownName(std::move(shownName)) {}

    /// Returns the absolute path, which is empty for a temporary file.
    [[nodiscard]] QString path() const;
    [[nodiscard]] QString shownName() const;

    /// Checks the integrity of the file, which takes as long as reading all of it.
    [[nodiscard]] std::optional<Problem> check() const;
    /// Returns the numbers in ascending order. A missing file has none.
    [[nodiscard]] Fallible<QList<int>> runNumbers() const;
    /// Counts the rows of each run that is not among `known`, or has changed since.
    [[nodiscard]] Fallible<QList<RunSummary>> summaries(const QList<RunSummary> &known = {}) const;
    /// The default is the last run.
    [[nodiscard]] Fallible<RunInfo> info(std::optional<int> number = {}) const;
    /// Calls check(), and then info().
    [[nodiscard]] Fallible<RunInfo> checkedInfo(std::optional<int> number = {}) const
    {
        const auto problem = check();
        return problem ? *problem : info(number);
    }
    [[nodiscard]] Fallible<UrlList> list(const RunInfo &run) const;
    /// The rows stay in the file until they are read. `baseline`, if given, replaces the run's own.
    [[nodiscard]] Fallible<RunRows> rows(const RunInfo &run, std::shared_ptr<const Baseline> baseline = {});

    /// Checks the file and takes its write lock, without changing it.
    [[nodiscard]] Fallible<std::shared_ptr<RunWriter>> lockForWriting();
    /// Takes the lock early, and keeps it for the next lockForWriting(). The command does so before it
    /// touches its output. This must not run at the same time as lockForWriting().
    [[nodiscard]] std::optional<Problem> reserve();
    /// Copies the file to a new path, and uses the copy from then on. The file must not be locked.
    [[nodiscard]] std::optional<Problem> switchToCopy(const QString &path);
    /// Records that a run's results have reached the user, without the lock. See
    /// RunRequest::isDeliveredLater.
    [[nodiscard]] static std::optional<Problem> markDelivered(const RunRows &rows);

    /// Runs `work` in a read transaction, unless the file has no tables yet. Only core/runs uses this.
    [[nodiscard]] std::optional<Problem> read(const std::function<void(Database &)> &work) const;
    /// Calls read(), and returns the result of `work`, or a default value if the file has no tables yet.
    template <typename Work, typename Result = std::invoke_result_t<Work, Database &>>
    [[nodiscard]] Fallible<Result> query(Work work) const
    {
        Result result{};
        if (auto problem = read([&](Database &database) { result = work(database); }))
            return *problem;
        return result;
    }

private:
    [[nodiscard]] std::optional<Problem>
    visit(const std::function<std::optional<Problem>(Database &)> &job) const;

    mutable std::shared_mutex m_locationMutex;
    QString m_path;
    QString m_shownName;
    /// A temporary file has only this one connection.
    std::shared_ptr<RunWriter> m_temporary;
    std::shared_ptr<RunWriter> m_reserved;
    mutable std::atomic<bool> m_recognised = false;
    mutable std::atomic<bool> m_checked = false;
};

/// Whether another program has added a run to the file, or changed this one, since `rows` were read.
Fallible<bool> isOutdated(const RunRows &rows);
/// Fails if isOutdated(). A run that is not saved is always up to date.
std::optional<Problem> checkUpToDate(const RunRows &rows);
/// Calls RunFile::switchToCopy(), and then writes any rows that a problem had kept out of the old file.
std::optional<Problem> saveAs(const RunRows &rows, const QString &path);

} // namespace batchfetch
