#include "input/start_panel.h"

#include "common/widgets.h"
#include "input/list_panel.h"
#include "input/options_form.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPushButton>

namespace batchfetch::ui {
namespace {

/// Uses only domain names that are reserved for examples, and the IANA page about them.
QString exampleList()
{
    return StartPanel::tr("url\tnote\n"
                          "https://example.com/\ta page that exists\n"
                          "example.org\tno scheme, which is repaired\n"
                          "https://www.iana.org/domains/example\ta page that has moved\n"
                          "https://example.com/no-such-page\ta page that is missing\n"
                          "https://no-such-site.invalid/\ta site that does not exist\n"
                          "htps://example.com/\ta typo\n"
                          "mailto:someone@example.com\tnot a web link\n");
}

} // namespace

StartPanel::StartPanel(ListPanel &list, OptionsForm &options, QWidget *parent)
    : QWidget(parent), m_list(list), m_options(options), m_actions(new QWidget),
      m_steps(plainLabel(tr("What to do"))), m_guide(pushButton(tr("Read the guide"))), m_recent(new QWidget)
{
    QPushButton *open = pushButton(tr("Open a file…"));
    QPushButton *example = pushButton(tr("Try an example"));
    connect(open, &QPushButton::clicked, this, &StartPanel::openRequested);
    connect(example, &QPushButton::clicked, this, [this] {
        m_list.setList(exampleList(), {});
        m_list.setFocus();
    });
    connect(m_guide, &QPushButton::clicked, this, [this] { Q_EMIT guideRequested(m_job->guide); });
    connect(&list, &ListPanel::parsedListChanged, this, &StartPanel::askForPermanentRedirects);

    auto *buttons = new QHBoxLayout(m_actions);
    buttons->setContentsMargins({});
    buttons->addStretch();
    buttons->addWidget(open);
    buttons->addWidget(example);
    buttons->addStretch();
    auto *steps = new QHBoxLayout;
    steps->addWidget(m_steps, 1);
    steps->addWidget(m_guide);
    m_steps->setMinimumHeight(fontMetrics().height() * 2 + 2);
    auto *recent = new QVBoxLayout(m_recent);
    recent->setContentsMargins({});
    recent->setSpacing(0);

    auto *middle = new QWidget;
    auto *column = new QVBoxLayout(middle);
    column->setContentsMargins({});
    column->addWidget(m_actions);
    column->addSpacing(10);
    column->addLayout(makeJobs());
    column->addLayout(steps);
    column->addWidget(m_recent, 0, Qt::AlignHCenter);
    column->addStretch();
    middle->setMaximumWidth(fontMetrics().horizontalAdvance(u'0') * 156);
    auto *centred = new QHBoxLayout(this);
    centred->setContentsMargins({});
    centred->addStretch();
    centred->addWidget(middle, 1);
    centred->addStretch();
    m_guide->hide();
}

QBoxLayout *StartPanel::makeJobs()
{
    auto *row = new QHBoxLayout;
    row->setSpacing(10);
    for (const Job &job : allJobs()) {
        auto *button = new JobButton(job);
        connect(button, &JobButton::clicked, this, [this, button, &job](bool isChosen) {
            for (QAbstractButton *other : findChildren<QAbstractButton *>())
                other->setChecked(other == button && isChosen);
            chooseJob(isChosen ? &job : nullptr);
        });
        row->addWidget(button, 1);
    }
    return row;
}

void StartPanel::chooseJob(const Job *job)
{
    m_job = job;
    const Job chosen = job ? *job : Job();
    Settings settings = m_options.settings();
    settings.removeIf([&](const Settings::iterator &each) {
        return m_ofJob.contains(each.key()) && m_ofJob.value(each.key()) == *each;
    });
    settings.insert(m_ofJob = chosen.settings);
    m_options.setSettings(settings);
    m_awaitsMap = chosen.kind == ListKind::RedirectMap;
    m_list.expect(chosen.kind);
    m_steps->setText(chosen.firstSteps);
    m_nextSteps = chosen.nextSteps;
    m_guide->setVisible(job != nullptr);
    m_list.setFocus();
}

/// A map that has statuses may ask for a temporary redirect, so this waits until the map is known.
void StartPanel::askForPermanentRedirects()
{
    const ListLayout &map = *m_list.parsedList().list;
    if (map.expectUrlColumn < 0 || !std::exchange(m_awaitsMap, false) || map.expectStatusColumn >= 0)
        return;
    m_ofJob.insert(QStringLiteral("expect-permanent"), {QString()});
    m_options.setSettings(overlay(m_options.settings(), {{QStringLiteral("expect-permanent"), {}}}));
}

void StartPanel::setHasList(bool hasList)
{
    m_actions->setHidden(hasList);
    m_recent->setHidden(hasList);
}

void StartPanel::showRecentFiles(const QStringList &paths)
{
    QLayout *column = m_recent->layout();
    while (const std::unique_ptr<QLayoutItem> item{column->takeAt(0)})
        delete item->widget();
    auto *heading = new QLabel(paths.isEmpty() ? QString() : tr("Recent files"));
    heading->setAlignment(Qt::AlignCenter);
    column->addWidget(heading);
    for (const QString &path : paths) {
        const QFileInfo file(path);
        const QString folder = fontMetrics().elidedText(shownPath(file.path()), Qt::ElideLeft,
                                                        fontMetrics().averageCharWidth() * 30);
        auto *button =
            new QPushButton(tr("%1  –  %2").arg(withoutMnemonics(file.fileName()), withoutMnemonics(folder)));
        button->setAccessibleName(tr("Open %1").arg(printable(file.fileName())));
        button->setFlat(true);
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QPushButton::clicked, this, [this, path] { Q_EMIT fileChosen(path); });
        column->addWidget(button);
    }
}

} // namespace batchfetch::ui
