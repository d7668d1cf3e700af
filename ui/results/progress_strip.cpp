#include "results/progress_strip.h"

#include "common/look.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>

namespace batchfetch::ui {

ProgressStrip::ProgressStrip(QWidget *parent)
    : QWidget(parent), m_bar(new QProgressBar), m_words(plainLabel(tr("Progress")))
{
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(130, 10);
    m_bar->hide();
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_bar);
    row->addWidget(m_words, 1);
}

void ProgressStrip::showProgress(const Progress &progress, const QString &words)
{
    m_bar->setMaximum(static_cast<int>(progress.total));
    m_bar->setValue(static_cast<int>(progress.done));
    m_bar->setVisible(progress.done < progress.total);
    m_words->setText(words);
}

} // namespace batchfetch::ui
