#pragma once

#include <batchfetch/batch_fetcher.h>
#include <batchfetch/problem.h>

#include <QMap>
#include <QStringList>

#include <functional>
#include <memory>

namespace batchfetch {

// Part of BatchFetch::Runs. These functions make what a RunRequest is given. Each blocks, and is safe in any
// thread. What they return is opaque, and can be shared between runs.

struct Baseline;
class RunFile;
struct RunList;
struct RunSettings;

/// Options by the name of their flag in batchfetch-cli, such as {{"timeout", {"5"}}, {"no-inspect", {}}}.
using Settings = QMap<QString, QStringList>;

/// Validates the options, and reads the files that they name. The defaults are those of batchfetch-cli.
Fallible<std::shared_ptr<const RunSettings>> readSettings(const Settings &settings = {});

/// Where a list comes from. The fields mean what the flags of batchfetch-cli with the same names do.
struct ListSources {
    /// URLs, files, folders, and "-" for standard input.
    QStringList names{};
    /// The URLs of sitemaps, or of sites whose sitemaps are to be found.
    QStringList sitemaps{};
    QString encoding{};
    QString sheet{};
    QStringList urlColumns{};
    QString expectUrlColumn{};
    QString expectStatusColumn{};
    QStringList expectTextColumns{};
    QString expectSha256Column{};
    QString baseUrl{};
    /// The URLs at which crawls start.
    QStringList crawls{};
    bool links = false;
    /// Called in the reading thread while sitemaps are fetched.
    std::function<void(const Progress &progress, const QString &status)> showProgress{};
};

/// Reads all sources as one list, and refuses an empty one. Sitemaps are fetched with `settings`, and the
/// time that this takes counts against the batch timeout of any run of the list.
Fallible<std::shared_ptr<const RunList>> readLists(const ListSources &sources,
                                                   const std::shared_ptr<const RunSettings> &settings = {});
/// What was skipped or assumed while the list was read, in sentences for the user.
QStringList noticesOf(const RunList &list);

/// Refers to a run file, which the first run creates. This call does not touch it.
std::shared_ptr<RunFile> runFileAt(const QString &path);

/// Reads the earlier results of a list's rows from another run file, or from a CSV, JSON Lines or .xlsx
/// export. The baseline can be used only with that list. Of an export's other columns, those that `settings`
/// extract are read as the earlier values.
Fallible<std::shared_ptr<const Baseline>>
readBaseline(const QString &path, const std::shared_ptr<const RunList> &list,
             const std::shared_ptr<const RunSettings> &settings = {});

} // namespace batchfetch
