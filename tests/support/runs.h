#pragma once

#include "lists/parsed_list.h"
#include "runs/run.h"

#include <QTest>

namespace batchfetch::test {

inline std::shared_ptr<const RunList> listOf(const QStringList &lines, const ListOptions &options = {})
{
    return parseEditedList(lines.join('\n'), options).list;
}

inline RunSettings settingsOf(const Settings &typed = {})
{
    return *RunSettings::from(typed, Naming::Flags);
}

inline ReadyBatch batchOf(const BatchRequest &request)
{
    auto batch = prepareRun(request);
    if (!batch)
        qFatal("%s", qPrintable(batch.problem().message));
    return std::move(*batch);
}

/// A new run that has been started, and is saved if there is a `file`.
inline std::unique_ptr<Run> startRun(std::shared_ptr<const RunList> list, const FetchPool &pool,
                                     const Settings &typed = {}, const std::shared_ptr<RunFile> &file = {},
                                     BodyAllowance *bodies = nullptr)
{
    ReadyBatch batch = batchOf({settingsOf(typed), std::move(list), file ? *file->claim() : nullptr});
    auto run = std::make_unique<Run>(batch.rows, pool, bodies);
    run->start(std::move(batch));
    return run;
}

/// Returns why not, or an empty string.
inline QString repeat(Run &run, const QList<qsizetype> &indexes, const Settings &typed = {})
{
    auto batch = prepareRepeat(run.rows(), indexes, {settingsOf(typed)});
    if (!batch)
        return batch.problem().message;
    run.start(std::move(*batch));
    return {};
}

[[nodiscard]] inline bool waitForResults(const Run &run)
{
    return QTest::qWaitFor([&] { return run.hasResults(); }, 60'000);
}

/// Adds a whole run to the file.
inline RunRows saveRun(const QString &path, std::shared_ptr<const RunList> list, const Settings &typed = {})
{
    const FetchPool pool(8);
    const auto run = startRun(std::move(list), pool, typed, RunFile::at(path));
    if (!waitForResults(*run) || run->failure())
        qFatal("The run was not saved");
    return run->rows();
}

/// One of our columns, from the top.
inline QStringList columnOf(const RunRows &rows, const QString &name)
{
    const QList<Column> known = knownColumns(ReportKind::Results);
    QStringList cells;
    for (qsizetype index = 0; index < rows.count(); ++index)
        cells.append(toText(columnCalled(known, name, Qt::CaseSensitive)->value(rows.at(index))));
    return cells;
}

/// "ok" or "unsure soft-404", from the top.
inline QStringList verdictsAndCauses(const RunRows &rows)
{
    QStringList both = columnOf(rows, "verdict");
    const QStringList causes = columnOf(rows, "cause");
    for (qsizetype index = 0; index < both.size(); ++index)
        both[index] = QString(both[index] + ' ' + causes[index]).trimmed();
    return both;
}

} // namespace batchfetch::test
