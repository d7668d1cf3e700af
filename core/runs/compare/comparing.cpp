#include "runs/compare/comparing.h"

#include "lists/list_reader.h"
#include "runs/compare/earlier_runs.h"
#include "runs/compare/exported_results.h"
#include "runs/compare/row_matcher.h"

#include <QFileInfo>

namespace batchfetch {
namespace {

Fallible<Baseline> compareWithRunFile(const QString &path, const UrlList &list)
{
    const auto file = RunFile::at(path);
    if (auto problem = file->check())
        return *problem;
    if (const auto last = file->info(); !last)
        return last.problem();
    return compareWithRuns(*file, list);
}

Fallible<QList<ExportedResult>> readExportAt(const QString &path)
{
    // A step of its own, so that the bytes are freed before the rows are made.
    const auto text = [&] {
        auto bytes = readListBytes(path);
        return bytes ? decodeList(std::move(*bytes)) : bytes.problem();
    }();
    return text ? readExportedResults(text->text, text->sheet) : text.problem();
}

Fallible<Baseline> compareWithExport(const QString &path, const UrlList &list)
{
    const auto older = readExportAt(path);
    if (!older)
        return Problem{printable(path) + QLatin1String(": ") + older.problem().message};
    Baseline baseline;
    baseline.previous.resize(list.rows.size());
    RowMatcher matcher(list);
    matcher.beginOlderList();
    for (const ExportedResult &result : *older) {
        if (const auto row = matcher.match(result.url); row && wasChecked(result.found.verdict))
            baseline.previous[*row] = result.found;
    }
    baseline.departed = matcher.departed();
    return baseline;
}

} // namespace

Fallible<Baseline> compareWith(const QString &path, const UrlList &list)
{
    auto baseline = RunFile::isMeant(path) ? compareWithRunFile(path, list) : compareWithExport(path, list);
    if (baseline)
        baseline->source = QFileInfo(path).fileName();
    return baseline;
}

Fallible<std::shared_ptr<const Baseline>> readBaseline(const QString &path, const RunList &list)
{
    return shared(compareWith(path, list));
}

QString describeChanges(const RunRows &rows)
{
    if (!rows.isCompared())
        return {};
    QStringList counts;
    for (const Change change : allChanges) {
        if (const qsizetype count = rows.tally().count(change); count > 0)
            counts.append(formatCount(count) + u' ' + changeName(change));
    }
    const Comparison &comparison = rows.info().comparison;
    QString text = Text::tr("Compared with %1: %2.")
                       .arg(excerpt(comparison.source),
                            counts.isEmpty() ? Text::tr("no row is checked") : counts.join(u", "));
    appendSentence(text, describeDeparted(comparison));
    return text;
}

QString describeDeparted(const Comparison &comparison)
{
    return comparison.departed == 0 ? QString()
                                    : counted(comparison.departed, Text::tr("%1 URL has left the list."),
                                              Text::tr("%1 URLs have left the list."));
}

} // namespace batchfetch
