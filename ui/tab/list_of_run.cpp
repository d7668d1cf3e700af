#include "tab/list_of_run.h"

#include "input/list_panel.h"
#include "input/options/options_form.h"

namespace batchfetch::ui {

ListOfRun::ListOfRun(ListPanel &list, OptionsForm &options, TabRuns &runs, QObject *parent)
    : QObject(parent), m_list(list), m_options(options), m_runs(runs)
{
    connect(&runs, &TabRuns::loaded, this, &ListOfRun::onLoaded);
    connect(&runs, &TabRuns::outdated, this, [this] { restore(m_runs.entry(), runOfText()); });
    connect(&runs, &TabRuns::started, this, [this](bool isNewRun) {
        if (isNewRun) {
            m_ofRun = m_toFetch;
            m_run = m_runs.lastRun().rows().info().number;
        }
        m_optionsOfFile.clear();
    });
}

void ListOfRun::restore(const QString &entry, int run)
{
    m_run = run;
    m_ofRun = run == TabState::textIsEdited ? EditableList() : m_list.list();
    m_runs.load(entry, {m_ofRun, run});
}

void ListOfRun::open(const QString &path)
{
    m_run = TabState::textIsInFile;
    m_ofRun = m_list.list();
    m_runs.open(path);
}

void ListOfRun::noteFetch()
{
    m_toFetch = m_list.list();
}

bool ListOfRun::isEdited() const
{
    return m_ofRun != m_list.list();
}

bool ListOfRun::isEditedSinceFetch() const
{
    return m_toFetch != m_list.list();
}

void ListOfRun::onLoaded(const std::optional<EditableList> &list)
{
    const RunInfo &run = m_runs.lastRun().rows().info();
    // What the user has typed meanwhile stays.
    if (list && !isEdited()) {
        if (list != m_ofRun)
            m_list.setList(list->text, list->choices);
        m_ofRun = m_list.list();
        if (std::exchange(m_run, run.number) == TabState::textIsInFile) {
            m_options.setSettings(run.settings.values);
            Settings unusual = run.settings.values;
            unusual.removeIf(
                [](const Settings::iterator &each) { return defaultSettings().contains(each.key()); });
            m_optionsOfFile = describe(unusual, Naming::Labels);
        }
    }
    Q_EMIT loaded();
}

} // namespace batchfetch::ui
