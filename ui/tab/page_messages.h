#pragma once

#include "tab/tab_parts.h"

namespace batchfetch::ui {

class Exporter;
class MessageBar;

/// What a tab says in its two bars, which are for the page to place, and when it takes that back.
class PageMessages : public QObject {
    Q_OBJECT

public:
    PageMessages(const TabParts &parts, const Exporter &exporter, QObject *parent);

    /// Above the results: what keeps a batch from starting.
    [[nodiscard]] MessageBar &problems() const { return *m_problems; }
    /// Below them, so that it never moves a row from under the pointer: hints, and how an export went.
    [[nodiscard]] MessageBar &news() const { return *m_news; }

    /// It goes as soon as the user changes the list or an option, or something starts.
    void refuse(const QString &message);
    void clear();

private:
    void listenToRuns();
    void fail(const QString &message);
    void takeBackRefusal();
    void showHints();
    [[nodiscard]] QString hintOnLastRun() const;
    [[nodiscard]] QString hintOnOtherView() const;

    TabParts m_parts;
    MessageBar *m_problems;
    MessageBar *m_news;
    /// What `m_problems` says is about the results, and no edit mends it.
    bool m_problemLasts = false;
    bool m_hintsAreForEditedList = false;
};

} // namespace batchfetch::ui
