#include "input/start_panel.h"

#include "common/look.h"
#include "input/recent_files.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPushButton>

namespace batchfetch::ui {
namespace {

/// Names that are set aside for examples, and the one page that tells of them.
QString exampleList()
{
    return StartPanel::tr("url\tnote\n"
                          "https://example.com/\ta page that is there\n"
                          "example.org\tno scheme, which is repaired\n"
                          "https://www.iana.org/domains/example\ta page that has moved\n"
                          "https://example.com/no-such-page\ta page that is missing\n"
                          "https://no-such-site.invalid/\ta site that does not exist\n"
                          "htps://example.com/\ta typo\n"
                          "mailto:someone@example.com\tnot for the web\n");
}

QPushButton *namedButton(const QString &text)
{
    auto *button = new QPushButton(text);
    button->setAccessibleName(text);
    return button;
}

} // namespace

StartPanel::StartPanel(const RecentFiles &recent, QWidget *parent)
    : QWidget(parent), m_words(new QLabel), m_offers(new QWidget), m_recent(new QVBoxLayout)
{
    m_words->setAlignment(Qt::AlignCenter);
    QPushButton *open = namedButton(tr("Open a file…"));
    QPushButton *example = namedButton(tr("Try an example"));
    connect(open, &QPushButton::clicked, this, &StartPanel::openRequested);
    connect(example, &QPushButton::clicked, this, [this] { Q_EMIT exampleChosen(exampleList()); });

    auto *buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(open);
    buttons->addWidget(example);
    buttons->addStretch();
    m_recent->setSpacing(0);
    auto *offers = new QVBoxLayout(m_offers);
    offers->addLayout(buttons);
    offers->addSpacing(8);
    offers->addLayout(m_recent);
    auto *column = new QVBoxLayout(this);
    column->addStretch(1);
    column->addWidget(m_words);
    column->addWidget(m_offers, 0, Qt::AlignHCenter);
    column->addStretch(2);

    // Queued, since the button that was clicked goes.
    connect(
        &recent, &RecentFiles::changed, this, [this, &recent] { showRecentFiles(recent.paths()); },
        Qt::QueuedConnection);
    showRecentFiles(recent.paths());
}

void StartPanel::setHasList(bool hasList)
{
    m_words->setText(
        (hasList ? tr("Press Fetch (Ctrl+Return).") : tr("Paste URLs above and press Fetch (Ctrl+Return).")) +
        u'\n' + tr("Each URL gets a row here, with what to fix. F1 opens the manual."));
    m_offers->setHidden(hasList);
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
