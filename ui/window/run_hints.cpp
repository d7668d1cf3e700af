#include "window/run_hints.h"

#include <run/comparing.h>

namespace batchfetch::ui {

QString hintFor(const TabRuns &runs, const QString &optionsOfFile)
{
    if (runs.isPreviewing())
        return Text::tr("This is a preview. Esc shows the results again.");
    const Run &run = runs.lastRun();
    const Tally &tally = run.rows().tally();
    if (tally.unsavedBodies() > 0)
        return tally.describeUnsavedBodies();
    QString hint = describeChanges(run.rows());
    appendSentence(hint, run.notices().join(u' '));
    const qsizetype left = tally.leftToFetch();
    appendSentence(hint, left > 0
                             ? counted(left, Text::tr("%1 row is left. “Fetch again” (F5) finishes the run."),
                                       Text::tr("%1 rows are left. “Fetch again” (F5) finishes the run."))
                             : run.hints().join(u' '));
    if (!optionsOfFile.isEmpty())
        appendSentence(hint, Text::tr("Options from the file: %1.").arg(optionsOfFile));
    return hint;
}

} // namespace batchfetch::ui
