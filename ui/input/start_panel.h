#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace batchfetch::ui {

/// Shown instead of the results until there are any. It offers other ways to get a list.
class StartPanel : public QWidget {
    Q_OBJECT

public:
    explicit StartPanel(QWidget *parent = nullptr);

    /// Once there is a list, the panel only describes the next step.
    void setHasList(bool hasList);
    void showRecentFiles(const QStringList &paths);

Q_SIGNALS:
    void openRequested();
    void fileChosen(const QString &path);
    void exampleChosen(const QString &text);

private:
    QLabel *m_hint;
    QWidget *m_actions;
    QBoxLayout *m_recent;
};

} // namespace batchfetch::ui
