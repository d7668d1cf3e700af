#include "tab/command_bars.h"

#include "common/look.h"
#include "results/progress_strip.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTextDocument>
#include <QToolButton>

namespace batchfetch::ui {

CommandBar::CommandBar()
{
    (new QHBoxLayout(this))->setContentsMargins({});
}

void CommandBar::enable(const CommandTest &can)
{
    for (const auto &[command, each] : m_buttons.asKeyValueRange())
        each->setEnabled(can(command));
}

QPushButton *CommandBar::addButton(Command command, const QString &text, const QString &tip)
{
    auto *made = new QPushButton(text);
    made->setAccessibleName(text);
    made->setToolTip(tip);
    connect(made, &QPushButton::clicked, this, [this, command] { Q_EMIT commanded(command); });
    m_buttons.insert(command, made);
    layout()->addWidget(made);
    return made;
}

TopBar::TopBar(QWidget *optionButtons) : m_fold(new QToolButton), m_label(plainLabel(tr("The list")))
{
    m_fold->setAccessibleName(tr("Show or hide the list"));
    m_fold->setToolTip(tr("Show or hide the list (Ctrl+L)"));
    connect(m_fold, &QToolButton::clicked, this, &TopBar::listToggled);
    m_label->setWordWrap(false);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    layout()->addWidget(m_fold);
    static_cast<QBoxLayout *>(layout())->addWidget(m_label, 1);
    layout()->addWidget(optionButtons);

    QPushButton *fetch =
        addButton(Command::Fetch, tr("Fetch"), tr("Fetch every URL in the list (Ctrl+Return)"));
    fetch->setDefault(true);
    QFont bold;
    bold.setBold(true);
    fetch->setFont(bold);
    addButton(Command::Cancel, tr("Cancel"));
}

void TopBar::showList(bool canFold, bool isFolded, const QString &description)
{
    m_fold->setVisible(canFold);
    m_fold->setText(isFolded ? tr("Show list ▾") : tr("Hide list ▴"));
    m_description = isFolded ? description : QString();
    m_label->setToolTip(isFolded ? Qt::convertFromPlainText(description, Qt::WhiteSpaceNormal) : QString());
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
    m_label->setText(fontMetrics().elidedText(m_description, Qt::ElideRight, m_label->width()));
}

BottomBar::BottomBar() : m_progress(new ProgressStrip)
{
    static_cast<QBoxLayout *>(layout())->addWidget(m_progress, 1);
    addButton(Command::FetchFailedAgain, tr("Fetch again"),
              tr("Fetch the rows that did not pass once more (F5)"));
    addButton(Command::ExportUpdatedList, tr("Export updated list…"),
              tr("Your own list, with the new address of each link that has moved for good"));
    addButton(Command::ExportShown, tr("Export shown rows…"));
    addButton(Command::ExportAll, tr("Export…"));
}

void BottomBar::showCounts(const RunRows &rows, qsizetype shown)
{
    for (const Command command :
         {Command::FetchFailedAgain, Command::ExportUpdatedList, Command::ExportShown, Command::ExportAll})
        button(command).setVisible(button(command).isEnabled());
    button(Command::FetchFailedAgain)
        .setText(tr("Fetch again (%1)").arg(formatCount(rows.tally().notPassed())));
    button(Command::ExportShown).setText(tr("Export %1 shown…").arg(formatCount(shown)));
    button(Command::ExportAll)
        .setText(button(Command::ExportShown).isEnabled() ? tr("Export all…") : tr("Export…"));
}

} // namespace batchfetch::ui
