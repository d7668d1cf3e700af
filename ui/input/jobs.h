#pragma once

#include "input/list_pickers.h"

#include <batchfetch/run_input.h>

#include <QAbstractButton>

namespace batchfetch::ui {

/// The task of one of the manual's guides, as a starting point for an empty tab.
struct Job {
    QString title;
    QString purpose;
    /// What to do before the first Fetch, and after it.
    QString firstSteps;
    QString nextSteps;
    /// The page of the manual.
    QString guide;
    Settings settings{};
    ListKind kind = ListKind::Any;
};

const QList<Job> &allJobs();

/// Shows a job as a card that can be checked.
class JobButton : public QAbstractButton {
public:
    explicit JobButton(const Job &job);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace batchfetch::ui
