#pragma once

#include "tab/tab_runs.h"
#include "tab/tab_state.h"

namespace batchfetch::ui {

class ListPanel;
class OptionsForm;

/// Knows whether the box holds the list of the last run, and fills it from a run file where it does not.
class ListOfRun : public QObject {
    Q_OBJECT

public:
    /// All three must outlive it.
    ListOfRun(ListPanel &list, OptionsForm &options, TabRuns &runs, QObject *parent);

    /// Once the box has its text. `run` is as TabState::runOfText.
    void restore(const QString &entry, int run);
    void open(const QString &path);
    /// The next new run will be of what the box holds now.
    void noteFetch();

    /// The box and the options are about to be filled from a file.
    [[nodiscard]] bool isAwaited() const { return m_run == TabState::textIsInFile && m_runs.isLoading(); }
    [[nodiscard]] bool isEdited() const;
    [[nodiscard]] bool isEditedSinceFetch() const;
    /// For TabState.
    [[nodiscard]] int runOfText() const { return isEdited() ? TabState::textIsEdited : m_run; }
    /// Until the next fetch, the options that a run file has brought.
    [[nodiscard]] const QString &optionsOfFile() const { return m_optionsOfFile; }

Q_SIGNALS:
    /// A run has come from its file, and the box and the options are as they will stay.
    void loaded();

private:
    void onLoaded(const std::optional<EditableList> &list);

    ListPanel &m_list;
    OptionsForm &m_options;
    TabRuns &m_runs;
    /// What the box held for the run with the number `m_run`, which may also be as in TabState.
    EditableList m_ofRun;
    int m_run = TabState::textIsEdited;
    EditableList m_toFetch;
    QString m_optionsOfFile;
};

} // namespace batchfetch::ui
