#pragma once

#include "input/jobs.h"

class QBoxLayout;
class QLabel;
class QPushButton;

namespace batchfetch::ui {

class ListPanel;
class OptionsForm;

/// Shown instead of the results until there are any. It offers other ways to get a list, and the jobs.
class StartPanel : public QWidget {
    Q_OBJECT

public:
    /// A job changes `list` and `options`, which must outlive the panel's use.
    StartPanel(ListPanel &list, OptionsForm &options, QWidget *parent = nullptr);

    /// Once there is a list, the panel offers no other.
    void setHasList(bool hasList);
    void showRecentFiles(const QStringList &paths);
    /// Returns what to do after the first run, if a job was chosen. A second call returns an empty string.
    QString takeNextSteps() { return std::exchange(m_nextSteps, {}); }

Q_SIGNALS:
    void openRequested();
    void fileChosen(const QString &path);
    void guideRequested(const QString &page);

private:
    QBoxLayout *makeJobs();
    /// Null means no job.
    void chooseJob(const Job *job);
    void askForPermanentRedirects();

    ListPanel &m_list;
    OptionsForm &m_options;
    QWidget *m_actions;
    QLabel *m_steps;
    QPushButton *m_guide;
    QWidget *m_recent;
    const Job *m_job = nullptr;
    /// The options that the job has set, which are removed again with it.
    Settings m_ofJob;
    QString m_nextSteps;
    bool m_awaitsMap = false;
};

} // namespace batchfetch::ui
