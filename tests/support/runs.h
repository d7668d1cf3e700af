#pragma once

#include <run/list_reading.h>
#include <run/run.h>

#include <QTest>

namespace batchfetch::test {

inline std::shared_ptr<const RunList> listOf(const QStringList &lines, const ListOptions &options = {})
{
    return readEditedList(lines.join('\n'), options).list;
}

inline RunSettings settingsOf(const Settings &typed = {})
{
    return *RunSettings::from(typed, Naming::Flags);
}

[[nodiscard]] inline bool waitForResults(const Run &run)
{
    return QTest::qWaitFor([&] { return run.hasResults(); }, 60'000);
}

} // namespace batchfetch::test
