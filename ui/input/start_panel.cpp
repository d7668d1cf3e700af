#include "input/start_panel.h"

#include "common/widgets.h"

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

StartPanel::StartPanel(QWidget *parent)
    : QWidget(parent), m_hint(new QLabel), m_actions(new QWidget), m_recent(new QVBoxLayout)
{
    m_hint->setAlignment(Qt::AlignCenter);
    QPushButton *open = pushButton(tr("Open a file…"));
    QPushButton *example = pushButton(tr("Try an example"));
    connect(open, &QPushButton::clicked, this, &StartPanel::openRequested);
    connect(example, &QPushButton::clicked, this, [this] { Q_EMIT exampleChosen(exampleList()); });

    auto *buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(open);
    buttons->addWidget(example);
    buttons->addStretch();
    m_recent->setSpacing(0);
    auto *actions = new QVBoxLayout(m_actions);
    actions->addLayout(buttons);
    actions->addSpacing(8);
    actions->addLayout(m_recent);
    auto *column = new QVBoxLayout(this);
    column->addStretch(1);
    column->addWidget(m_hint);
    column->addWidget(m_actions, 0, Qt::AlignHCenter);
    column->addStretch(2);
}

void StartPanel::setHasList(bool hasList)
{
    m_hint->setText(
        (hasList ? tr("Press Fetch (Ctrl+Return).") : tr("Paste URLs above and press Fetch (Ctrl+Return).")) +
        u'\n' + tr("Each URL gets a row here, with what to fix. F1 opens the manual."));
    m_actions->setHidden(hasList);
}

void StartPanel::showRecentFiles(const QStringList &paths)
{
    while (const std::unique_ptr<QLayoutItem> item{m_recent->takeAt(0)})
        delete item->widget();
    if (!paths.isEmpty())
        m_recent->addWidget(new QLabel(tr("Recent files")), 0, Qt::AlignHCenter);
    for (const QString &path : paths) {
        const QFileInfo file(path);
        const QString folder = fontMetrics().elidedText(printable(QDir::toNativeSeparators(file.path())),
                                                        Qt::ElideLeft, fontMetrics().averageCharWidth() * 30);
        auto *button =
            new QPushButton(tr("%1  –  %2").arg(withoutMnemonics(file.fileName()), withoutMnemonics(folder)));
        button->setAccessibleName(tr("Open %1").arg(printable(file.fileName())));
        button->setFlat(true);
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QPushButton::clicked, this, [this, path] { Q_EMIT fileChosen(path); });
        m_recent->addWidget(button);
    }
}

} // namespace batchfetch::ui
