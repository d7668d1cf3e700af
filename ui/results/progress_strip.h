#pragma once

#include <batchfetch/batch_fetcher.h>

#include <QWidget>

class QLabel;
class QProgressBar;

namespace batchfetch::ui {

/// A bar and a line of words while a batch runs, and its summary afterwards.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(QWidget *parent = nullptr);

    void showProgress(const Progress &progress, const QString &words);

private:
    QProgressBar *m_bar;
    QLabel *m_words;
};

} // namespace batchfetch::ui
