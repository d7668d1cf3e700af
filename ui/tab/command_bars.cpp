#include "tab/command_bars.h"

#include "common/widgets.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStyle>
#include <QToolButton>

namespace batchfetch::ui {

CommandBar::CommandBar()
{
    (new QHBoxLayout(this))->setContentsMargins({});
}

void CommandBar::enable(const std::function<bool(Command)> &can)
{
    for (const auto &[command, each] : m_buttons.asKeyValueRange())
        each->setEnabled(can(command));
}

QPushButton *CommandBar::addButton(Command command, const QString &text, const QString &tip)
{
    QPushButton *added = pushButton(text, tip);
    connect(added, &QPushButton::clicked, this, [this, command] { Q_EMIT commandRequested(command); });
    m_buttons.insert(command, added);
    layout()->addWidget(added);
    return added;
}

TopBar::TopBar(QWidget *optionButtons)
    : m_collapseButton(new QToolButton), m_label(plainLabel(tr("The list")))
{
    m_collapseButton->setAccessibleName(tr("Show or hide the list"));
    m_collapseButton->setToolTip(tr("Show or hide the list (Ctrl+L)"));
    connect(m_collapseButton, &QToolButton::clicked, this, &TopBar::listToggled);
    m_label->setWordWrap(false);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    layout()->addWidget(m_collapseButton);
    static_cast<QBoxLayout *>(layout())->addWidget(m_label, 1);
    layout()->addWidget(optionButtons);

    QPushButton *fetch =
        addButton(Command::Fetch, tr("Fetch"), tr("Fetch every URL in the list (Ctrl+Return)"));
    fetch->setDefault(true);
    QFont bold;
    bold.setBold(true);
    fetch->setFont(bold);
    // Styles that draw their own buttons mark the default one themselves.
    QPalette accented;
    for (const QPalette::ColorGroup group : {QPalette::Active, QPalette::Inactive}) {
        accented.setColor(group, QPalette::Button, QColor(0x15549f));
        accented.setColor(group, QPalette::ButtonText, Qt::white);
    }
    if (style()->name() == u"fusion")
        fetch->setPalette(accented);
    addButton(Command::Cancel, tr("Cancel"));
}

void TopBar::showList(bool canCollapse, bool isCollapsed, const QString &description)
{
    m_collapseButton->setVisible(canCollapse);
    m_collapseButton->setText(isCollapsed ? tr("Show list ▾") : tr("Hide list ▴"));
    m_description = isCollapsed             ? description
                    : canCollapse           ? QString()
                    : description.isEmpty() ? tr("Paste URLs, and press Fetch")
                                            : tr("Press Fetch to check this list");
    QFont heading = font();
    if (!canCollapse) {
        heading.setBold(true);
        heading.setPointSizeF(heading.pointSizeF() * 1.35);
    }
    m_label->setFont(heading);
    m_label->setToolTip(isCollapsed ? plainToolTip(description) : QString());
    layout()->activate();
    fitDescription();
}

void TopBar::resizeEvent(QResizeEvent *event)
{
    CommandBar::resizeEvent(event);
    fitDescription();
}

void TopBar::fitDescription()
{
    m_label->setText(m_label->fontMetrics().elidedText(m_description, Qt::ElideRight, m_label->width()));
}

DecisionBar::DecisionBar() : m_subject(plainLabel(tr("What a decision applies to")))
{
    m_subject->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    static_cast<QBoxLayout *>(layout())->addWidget(m_subject, 1);
    addButton(Command::Accept, tr("Accept (A)"),
              tr("I looked, and it is fine. A permanent redirect then gets its new address."));
    addButton(Command::Replace, tr("Replace with… (R)"), tr("Give the link a new address"));
    addButton(Command::Note, tr("Note… (N)"));
    addButton(Command::OpenAndGoOn, tr("Open and go on (O)"),
              tr("Open the row in your browser, and select the next one that is still open"));
    addButton(Command::UndoDecision, tr("Undo"), tr("Undo the last decision (Ctrl+Z)"));
    // The keys then keep working on the table or the summary.
    for (QPushButton *each : findChildren<QPushButton *>())
        each->setFocusPolicy(Qt::TabFocus);
}

void DecisionBar::showSubject(const QString &subject)
{
    m_subject->setText(subject);
    setHidden(subject.isEmpty() && !button(Command::UndoDecision).isEnabled());
}

BottomBar::BottomBar() : m_progress(new QProgressBar), m_status(plainLabel(tr("Progress")))
{
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(130, 10);
    m_progress->hide();
    layout()->addWidget(m_progress);
    static_cast<QBoxLayout *>(layout())->addWidget(m_status, 1);
    addButton(Command::FetchFailedAgain, tr("Fetch again"), tr("Retry the rows that did not pass (F5)"));
    addButton(Command::ExportUpdatedList, tr("Export updated list…"),
              tr("Your own list, with the new address of each link that has moved or been replaced"));
    addButton(Command::ExportReport, tr("Report…"), tr("A web page of the results, for others to read"));
    addButton(Command::ExportShown, tr("Export shown rows…"));
    addButton(Command::ExportAll, tr("Export…"));
}

void BottomBar::showProgress(const Progress &progress, const QString &status)
{
    m_progress->setMaximum(static_cast<int>(progress.total));
    m_progress->setValue(static_cast<int>(progress.done));
    m_progress->setVisible(progress.done < progress.total);
    m_status->setText(status);
}

void BottomBar::showCounts(const RunRows &rows, qsizetype shown)
{
    for (const Command command : {Command::FetchFailedAgain, Command::ExportUpdatedList,
                                  Command::ExportReport, Command::ExportShown, Command::ExportAll})
        button(command).setVisible(button(command).isEnabled());
    button(Command::FetchFailedAgain)
        .setText(tr("Fetch again (%1)").arg(formatCount(rows.tally().notPassed())));
    button(Command::ExportShown).setText(tr("Export %1 shown…").arg(formatCount(shown)));
    button(Command::ExportAll)
        .setText(button(Command::ExportShown).isEnabled() ? tr("Export all…") : tr("Export…"));
}

} // namespace batchfetch::ui
