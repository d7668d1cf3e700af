#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace batchfetch::ui {

class RecentFiles;

/// Stands in for the results until there are any, with the other ways to get a list.
class StartPanel : public QWidget {
    Q_OBJECT

public:
    /// `recent` must outlive it.
    explicit StartPanel(const RecentFiles &recent, QWidget *parent = nullptr);

    /// Once there is a list, it only says what comes next.
    void setHasList(bool hasList);

Q_SIGNALS:
    void openRequested();
    void fileChosen(const QString &path);
    void exampleChosen(const QString &text);

private:
    void showRecentFiles(const QStringList &paths);

    QLabel *m_words;
    QWidget *m_offers;
    QBoxLayout *m_recent;
};

} // namespace batchfetch::ui
