#pragma once

#include "runs/run_rows.h"

#include <atomic>
#include <functional>
#include <shared_mutex>

namespace batchfetch {

class Database;
class RunWriter;

inline constexpr QStringView runFileSuffix = u".batchfetch";

/// One line of a file's history.
struct RunSummary {
    /// The rows must be saved.
    static RunSummary of(const RunRows &rows);

    int number = 0;
    QString started;
    Tally tally;
    qint64 revision = 0;

    friend bool operator==(const RunSummary &, const RunSummary &) = default;
};

/// The runs of a list, in an SQLite database. It holds nothing open between calls, so other programs can
/// write the file meanwhile. Safe in any thread. All calls block, and reading changes nothing.
class RunFile : public std::enable_shared_from_this<RunFile> {
public:
    /// Touches nothing. A file that is missing is made by its first run.
    static std::shared_ptr<RunFile> at(const QString &path);
    /// One with no name, which nothing outlives.
    static std::shared_ptr<RunFile> temporary();
    /// By its content, whatever state it is in.
    static bool isOne(const QString &path);
    /// By its name too: whether a user who names this file means a run file.
    static bool isMeant(const QString &path)
    {
        return path.endsWith(runFileSuffix, Qt::CaseInsensitive) || isOne(path);
    }
    /// Its own path, and those of the files that lie beside it while it is written and after a crash.
    static QStringList partsOf(const QString &path);
    /// With its parts.
    static void remove(const QString &path);

    /// Use at() or temporary() instead.
    RunFile(QString path, QString shownName) : m_path(std::move(path)), m_shownName(std::move(shownName)) {}

    /// Absolute. Empty for a temporary one.
    [[nodiscard]] QString path() const;
    [[nodiscard]] QString shownName() const;

    /// Looks for damage in all of it, which takes as long as reading it.
    [[nodiscard]] std::optional<Problem> check() const;
    /// Rising. Empty for a file that is missing or has none yet.
    [[nodiscard]] Fallible<QList<int>> runNumbers() const;
    /// Counts the rows of each run that is not among `known`, or has changed since.
    [[nodiscard]] Fallible<QList<RunSummary>> summaries(const QList<RunSummary> &known = {}) const;
    /// Of the last run, unless one is named.
    [[nodiscard]] Fallible<RunInfo> info(std::optional<int> number = {}) const;
    [[nodiscard]] Fallible<UrlList> list(const RunInfo &run) const;
    /// They stay in the file until they are asked for. `baseline` takes the place of the run's own.
    [[nodiscard]] Fallible<RunRows> rows(const RunInfo &run, std::shared_ptr<const Baseline> baseline = {});

    /// The right to write, which one holder has at a time. The file has been checked, and not yet changed.
    [[nodiscard]] Fallible<std::shared_ptr<RunWriter>> lockForWriting();
    /// Copies it to a name that is free, and is that file from then on. There must be no claim.
    [[nodiscard]] std::optional<Problem> continueAs(const QString &path);
    /// Notes that a run's results have reached the user. It needs no claim. See
    /// RunRequest::isDeliveredLater.
    [[nodiscard]] static std::optional<Problem> markDelivered(const RunRows &rows);

    /// For core/run: does `work` on one state of the file, unless it has no runs yet.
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

    mutable std::shared_mutex m_placeMutex;
    QString m_path;
    QString m_shownName;
    /// A temporary file has only this one connection.
    std::shared_ptr<RunWriter> m_temporary;
    mutable std::atomic<bool> m_recognised = false;
    mutable std::atomic<bool> m_checked = false;
};

/// Whether another program has added a run to the file, or changed this one, since `rows` were read.
Fallible<bool> isOutdated(const RunRows &rows);
/// Calls RunFile::continueAs(), and then writes any rows that a problem had kept out of the old file.
std::optional<Problem> saveAs(const RunRows &rows, const QString &path);

} // namespace batchfetch
