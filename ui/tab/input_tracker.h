#pragma once

#include "input/list_panel.h"
#include "tab/tab_runs.h"
#include "tab/tab_state.h"

namespace batchfetch::ui {

class OptionsForm;

/// Tracks whether the paste box still holds the last run's list, and fills the box and the options from a run
/// file.
class InputTracker : public QObject {
    Q_OBJECT

public:
    /// The three arguments must outlive it.
    InputTracker(ListPanel &list, OptionsForm &options, TabRuns &runs, QObject *parent);

    /// Loads a run file. The box must already have its text, and `run` is a TabState::runOfText.
    void restore(const QString &entry, int run);
    void open(const QString &path);
    /// Records the current list as the one that the next new run fetches.
    void noteFetch() { m_listToFetch = m_list.list(); }

    /// Returns whether the box and the options are about to be filled from a file.
    [[nodiscard]] bool isLoadingInput() const
    {
        return m_run == TabState::textIsInFile && m_runs.isLoading();
    }
    [[nodiscard]] bool isEdited() const { return m_listOfLastRun != m_list.list(); }
    [[nodiscard]] bool isEditedSinceFetch() const { return m_listToFetch != m_list.list(); }
    [[nodiscard]] int runOfText() const { return isEdited() ? TabState::textIsEdited : m_run; }
    /// Describes the options that came from a run file, until the next fetch.
    [[nodiscard]] const QString &optionsOfFile() const { return m_optionsOfFile; }

Q_SIGNALS:
    /// Emitted when a run has been loaded, and the box and the options have been filled.
    void loaded();

private:
    void onLoaded(const std::optional<EditableList> &list);

    ListPanel &m_list;
    OptionsForm &m_options;
    TabRuns &m_runs;
    /// The list of run number `m_run`, which may also be one of the constants in TabState.
    EditableList m_listOfLastRun;
    int m_run = TabState::textIsEdited;
    EditableList m_listToFetch;
    QString m_optionsOfFile;
};

/// The parts of a tab that its helper classes work on. They outlive every use by those helpers.
struct TabParts {
    ListPanel &list;
    OptionsForm &options;
    InputTracker &inputTracker;
    TabRuns &runs;
};

} // namespace batchfetch::ui
