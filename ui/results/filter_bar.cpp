#include "results/filter_bar.h"

#include "common/look.h"

#include <run/core_values.h>

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>

namespace batchfetch::ui {

FilterBar::FilterBar(QWidget *parent) : QWidget(parent), m_text(new QLineEdit)
{
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    m_all = addButton(tr("Show all verdicts"));
    m_all->setToolButtonStyle(Qt::ToolButtonTextOnly);
    m_all->setChecked(true);
    connect(m_all, &QToolButton::clicked, this, &FilterBar::showAllVerdicts);
    for (const Verdict verdict : allVerdicts) {
        QToolButton *button = addButton(tr("Show rows that are %1").arg(verdictName(verdict)));
        connect(button, &QToolButton::clicked, this, &FilterBar::announce);
        m_buttons.insert(verdict, button);
    }
    row->addStretch();

    m_text->setPlaceholderText(tr("Filter rows"));
    m_text->setAccessibleName(tr("Filter rows"));
    m_text->setClearButtonEnabled(true);
    m_text->setMaximumWidth(fontMetrics().averageCharWidth() * 36);
    connect(m_text, &QLineEdit::textChanged, this, &FilterBar::announce);
    row->addWidget(m_text, 1);
    setFocusProxy(m_text);
    m_text->installEventFilter(this);
    paintIcons();
    showCounts({}, 0);
}

RowFilter FilterBar::filter() const
{
    RowFilter chosen{{}, m_text->text().trimmed()};
    for (const auto &[verdict, button] : m_buttons.asKeyValueRange()) {
        if (button->isChecked())
            chosen.verdicts.append(verdict);
    }
    return chosen;
}

void FilterBar::clear()
{
    m_text->clear();
    showAllVerdicts();
}

void FilterBar::showCounts(const Tally &tally, qsizetype rows)
{
    m_all->setText(tr("All %1").arg(formatCount(rows)));
    for (const auto &[verdict, button] : m_buttons.asKeyValueRange()) {
        button->setText(verdictLabel(verdict) + u' ' + formatCount(tally.count(verdict)));
        button->setAccessibleDescription(button->text());
        button->setVisible(tally.count(verdict) > 0 || button->isChecked());
    }
}

void FilterBar::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        paintIcons();
    QWidget::changeEvent(event);
}

/// In a search box with text in it, Esc clears the text. It must not cancel the batch.
bool FilterBar::eventFilter(QObject *watched, QEvent *event)
{
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || static_cast<QKeyEvent *>(event)->key() != Qt::Key_Escape || m_text->text().isEmpty())
        return QWidget::eventFilter(watched, event);
    if (event->type() == QEvent::KeyPress)
        m_text->clear();
    event->accept();
    return true;
}

QToolButton *FilterBar::addButton(const QString &name)
{
    auto *button = new QToolButton;
    button->setCheckable(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    button->setAccessibleName(name);
    button->setToolTip(name);
    layout()->addWidget(button);
    return button;
}

void FilterBar::showAllVerdicts()
{
    for (QToolButton *button : std::as_const(m_buttons))
        button->setChecked(false);
    announce();
}

void FilterBar::announce()
{
    m_all->setChecked(filter().verdicts.isEmpty());
    Q_EMIT changed();
}

void FilterBar::paintIcons()
{
    for (const auto &[verdict, button] : m_buttons.asKeyValueRange())
        button->setIcon(verdictIcon(verdict, palette()));
}

} // namespace batchfetch::ui
