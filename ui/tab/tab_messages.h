#pragma once

#include "runs/settings/shell_command.h"
#include "tab/input_tracker.h"

namespace batchfetch::ui {

class MessageBar;

/// Decides what a tab's two message bars show, and when they are cleared. The tab lays them out.
class TabMessages : public QObject {
    Q_OBJECT

public:
    TabMessages(const TabParts &parts, QObject *parent);

    /// The bar above the results. It shows why a batch could not start.
    [[nodiscard]] MessageBar &errorBar() const { return *m_errorBar; }
    /// The bar for hints and export results. It is below the results, so that it never moves a row away from
    /// the pointer.
    [[nodiscard]] MessageBar &noticeBar() const { return *m_noticeBar; }

    /// Shows an error until the user edits the list or an option, or until something starts.
    void refuse(const QString &message);
    void clear();
    /// Confirms that a command was copied, and says what the user should know about it.
    void reportCopied(const ShellCommand &command);
    void reportLogin();

private:
    void listenToRuns();
    void fail(const QString &message);
    void clearOutdatedError();
    void showHints();
    [[nodiscard]] QString hintOnLastRun() const;
    [[nodiscard]] QString hintOnOtherView() const;

    TabParts m_parts;
    MessageBar *m_errorBar;
    MessageBar *m_noticeBar;
    /// Whether the error is about the results, so that editing the input does not clear it.
    bool m_errorIsPersistent = false;
    bool m_hintsAreForEditedList = false;
};

} // namespace batchfetch::ui
