#include "tab/input_tracker.h"

#include "input/list_panel.h"
#include "input/options_form.h"

namespace batchfetch::ui {

InputTracker::InputTracker(ListPanel &list, OptionsForm &options, TabRuns &runs, QObject *parent)
    : QObject(parent), m_list(list), m_options(options), m_runs(runs)
{
    connect(&runs, &TabRuns::loaded, this, &InputTracker::onLoaded);
    connect(&runs, &TabRuns::outdated, this, [this] { restore(m_runs.entry(), runOfText()); });
    connect(&runs, &TabRuns::started, this, [this](bool isNewRun) {
        if (isNewRun) {
            m_listOfLastRun = m_listToFetch;
            m_run = m_runs.lastRun().rows().info().number;
        }
        m_optionsOfFile.clear();
    });
}

void InputTracker::restore(const QString &entry, int run)
{
    m_run = run;
    m_listOfLastRun = run == TabState::textIsEdited ? EditableList() : m_list.list();
    m_runs.load(entry, {m_listOfLastRun, run});
}

void InputTracker::open(const QString &path)
{
    m_run = TabState::textIsInFile;
    m_listOfLastRun = m_list.list();
    m_runs.open(path);
}

void InputTracker::onLoaded(const std::optional<EditableList> &list)
{
    const RunInfo &run = m_runs.lastRun().rows().info();
    // Anything that the user has typed in the meantime is kept.
    if (list && !isEdited()) {
        if (list != m_listOfLastRun)
            m_list.setList(list->text, list->choices);
        m_listOfLastRun = m_list.list();
        if (std::exchange(m_run, run.number) == TabState::textIsInFile) {
            m_options.setSettings(run.settings.values);
            Settings nonDefault = run.settings.values;
            nonDefault.removeIf(
                [](const Settings::iterator &each) { return defaultSettings().contains(each.key()); });
            m_optionsOfFile = describe(nonDefault, Naming::Labels);
        }
    }
    Q_EMIT loaded();
}

} // namespace batchfetch::ui
