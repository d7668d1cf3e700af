#pragma once

#include "runs/run_rows.h"
#include "tab/command.h"

#include <batchfetch/run.h>

#include <QWidget>

class QLabel;
class QPushButton;
class QToolButton;

namespace batchfetch::ui {

class ProgressStrip;

/// A row with buttons for commands.
class CommandBar : public QWidget {
    Q_OBJECT

public:
    CommandBar();

    void enable(const CommandTest &can);

Q_SIGNALS:
    void commanded(batchfetch::ui::Command command);

protected:
    QPushButton *addButton(Command command, const QString &text, const QString &tip = {});
    [[nodiscard]] QPushButton &button(Command command) const { return *m_buttons.value(command); }

private:
    QMap<Command, QPushButton *> m_buttons;
};

/// Above the list, so that it stays in its place when the list is folded away.
class TopBar : public CommandBar {
    Q_OBJECT

public:
    explicit TopBar(QWidget *optionButtons);

    /// `description` stands in for a list that is folded away.
    void showList(bool canFold, bool isFolded, const QString &description);

Q_SIGNALS:
    void listToggled();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitDescription();

    QToolButton *m_fold;
    QLabel *m_label;
    QString m_description;
};

/// Under the results: the progress, and what can be done with them.
class BottomBar : public CommandBar {
    Q_OBJECT

public:
    BottomBar();

    [[nodiscard]] ProgressStrip &progress() const { return *m_progress; }
    /// After enable().
    void showCounts(const RunRows &rows, qsizetype shown);

private:
    ProgressStrip *m_progress;
};

} // namespace batchfetch::ui
