#include "tab/run_loading.h"

#include "common/background.h"
#include "runs/compare/comparing.h"

#include <QFileInfo>

namespace batchfetch::ui {
namespace {

Fallible<EditableList> editableListOf(const RunRows &run, const KnownList &known)
{
    auto list = run.file()->list(run.info());
    if (!list)
        return list.problem();
    const EditableList stored = toEditableList(*list);
    // If the run has the same rows as the paste box, as after a nightly job, the box keeps its text, so that
    // “Export updated list” can still rewrite the original file.
    return stored == toEditableList(*parseEditedList(known.list.text, known.list.choices).list) ? known.list
                                                                                                : stored;
}

} // namespace

QList<RunSummary> runsBefore(const RunRows &last, const QList<RunSummary> &known)
{
    const auto all =
        last.file() ? last.file()->summaries(known + QList{RunSummary::of(last)}) : QList<RunSummary>();
    QList<RunSummary> runs = all ? *all : QList<RunSummary>();
    runs.removeIf([&](const RunSummary &run) { return run.number >= last.info().number; });
    return runs;
}

Fallible<std::optional<RunRows>> loadLastRun(RunFile &file, bool isNamed)
{
    if (const auto numbers = file.runNumbers(); numbers && numbers->isEmpty() && !isNamed)
        return std::optional<RunRows>();
    const auto run = file.info();
    const auto rows = run ? file.rows(*run) : run.problem();
    if (!rows)
        return rows.problem();
    return std::optional(*rows);
}

Fallible<RestOfFile> loadRestOfFile(const RunRows &last, bool isNamed, const KnownList &known)
{
    // An automatic file is not checked until it is written, so that the program starts quickly.
    QFuture<std::optional<Problem>> damage = QtConcurrent::run(
        &backgroundPool(), [file = last.file(), isNamed] { return isNamed ? file->check() : std::nullopt; });
    const auto list = known.run == TabState::textIsEdited || known.run == last.info().number
                          ? std::nullopt
                          : std::optional(editableListOf(last, known));
    if (auto problem = damage.result())
        return *problem;
    if (list && !*list)
        return list->problem();
    return RestOfFile{list ? std::optional(**list) : std::nullopt, runsBefore(last)};
}

Fallible<RunRows> loadRun(RunFile &file, int number, const QString &comparedWith)
{
    if (!comparedWith.isEmpty() && QFileInfo(comparedWith) == QFileInfo(file.path()))
        return Problem{
            Text::tr("That is this tab's own file. Each of its runs is compared with the one before.")};
    const auto run = file.info(number);
    return run ? rowsComparedWith(file, *run, comparedWith) : run.problem();
}

} // namespace batchfetch::ui
