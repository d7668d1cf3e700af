#include "results/filter_bar.h"

#include "common/widgets.h"
#include "runs/compare/comparing.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QToolButton>

namespace batchfetch::ui {
namespace {

/// Underlines itself when checked, because a sunken button is hard to see in a dark palette.
class FilterButton : public QToolButton {
protected:
    void paintEvent(QPaintEvent *event) override
    {
        QToolButton::paintEvent(event);
        if (isChecked())
            QPainter(this).fillRect(2, height() - 4, width() - 4, 3,
                                    palette().color(QPalette::Active, QPalette::Highlight));
    }
};

} // namespace

FilterBar::FilterBar(QWidget *parent)
    : QWidget(parent), m_firstRow(new QHBoxLayout), m_secondRow(new QWidget),
      m_comparedWith(plainLabel(tr("Comparison"))), m_remarks(plainLabel(tr("Comparison"))),
      m_shown(plainLabel(tr("Rows that the filter shows"))), m_text(new QLineEdit)
{
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(4);
    rows->addLayout(m_firstRow);
    rows->addWidget(m_secondRow);
    m_all = addButton(*m_firstRow, tr("Show all verdicts"));
    m_all->setToolButtonStyle(Qt::ToolButtonTextOnly);
    m_all->setChecked(true);
    connect(m_all, &QToolButton::clicked, this, [this] { chooseGroup({}); });
    for (const Verdict verdict : allVerdicts)
        m_verdicts.insert(verdict,
                          addButton(*m_firstRow, tr("Show rows that are %1").arg(verdictName(verdict))));
    m_firstRow->addStretch();
    m_shown->setWordWrap(false);
    m_firstRow->addWidget(m_shown);

    m_text->setPlaceholderText(tr("Filter rows"));
    m_text->setAccessibleName(tr("Filter rows"));
    m_text->setClearButtonEnabled(true);
    m_text->setMaximumWidth(fontMetrics().averageCharWidth() * 36);
    connect(m_text, &QLineEdit::textChanged, this, &FilterBar::onFilterEdited);
    m_firstRow->addWidget(m_text, 1);
    m_text->installEventFilter(this);
    buildChanges();
    updateIcons();
    showCounts(RunRows(), 0);
}

RowFilter FilterBar::filter() const
{
    RowFilter chosen{.group = m_group, .text = m_text->text().trimmed()};
    for (const auto &[verdict, button] : m_verdicts.asKeyValueRange()) {
        if (button->isChecked())
            chosen.choice.verdicts.append(verdict);
    }
    for (const auto &[change, button] : m_changes.asKeyValueRange()) {
        if (button->isChecked())
            chosen.choice.changes.append(change);
    }
    return chosen;
}

void FilterBar::clear()
{
    m_text->clear();
    chooseGroup({});
}

void FilterBar::chooseGroup(RowGroup group)
{
    for (QToolButton *button : m_verdicts.values() + m_changes.values())
        button->setChecked(false);
    m_group = group;
    onFilterEdited();
}

void FilterBar::showCounts(const RunRows &rows, qsizetype shown)
{
    const auto showCount = [](QToolButton &button, const QString &label, qsizetype count,
                              bool isAlwaysShown) {
        button.setText(label + u' ' + formatCount(count));
        button.setAccessibleDescription(button.text());
        button.setVisible(isAlwaysShown || count > 0 || button.isChecked());
    };
    showCount(*m_all, tr("All"), rows.count(), true);
    for (const auto &[verdict, button] : m_verdicts.asKeyValueRange())
        showCount(*button, verdictLabel(verdict), rows.lastTally().count(verdict), false);
    for (const auto &[change, button] : m_changes.asKeyValueRange())
        showCount(*button, changeLabel(change), rows.lastTally().count(change), true);
    m_shown->setText(filter().isEmpty() ? QString() : tr("%1 shown").arg(formatCount(shown)));
    const Comparison &comparison = rows.info().comparison;
    m_comparedWith->setText(tr("Compared with %1:").arg(excerpt(comparison.source, 50)));
    QString remarks = describeOtherSettings(rows.info(), Naming::Labels);
    appendSentence(remarks, describeRemovedUrls(comparison));
    m_remarks->setText(remarks);
    m_secondRow->setVisible(rows.isCompared());
}

void FilterBar::focusTextFilter()
{
    m_text->setFocus(Qt::ShortcutFocusReason);
}

void FilterBar::addTool(QWidget *tool)
{
    m_firstRow->insertWidget(m_firstRow->indexOf(m_text), tool);
}

void FilterBar::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        updateIcons();
    QWidget::changeEvent(event);
}

bool FilterBar::eventFilter(QObject *watched, QEvent *event)
{
    // Escape is taken even if there is no text, because one press too many would cancel the run.
    if (isEscape(*event))
        return takeEscape(*event, [this] { m_text->clear(); });
    return QWidget::eventFilter(watched, event);
}

QToolButton *FilterBar::addButton(QBoxLayout &row, const QString &name)
{
    auto *button = new FilterButton;
    button->setCheckable(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    // The window must not grow when many verdicts occur.
    button->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    button->setMinimumWidth(fontMetrics().averageCharWidth() * 8);
    button->setAccessibleName(name);
    button->setToolTip(name);
    row.addWidget(button);
    connect(button, &QToolButton::clicked, this, [this] {
        m_group = {};
        onFilterEdited();
    });
    return button;
}

void FilterBar::buildChanges()
{
    auto *row = new QHBoxLayout(m_secondRow);
    row->setContentsMargins({});
    row->setSpacing(4);
    m_comparedWith->setWordWrap(false);
    row->addWidget(m_comparedWith);
    for (const auto &[change, name] : {std::pair(Change::Broke, tr("Show rows that broke")),
                                       std::pair(Change::Fixed, tr("Show rows that were fixed")),
                                       std::pair(Change::Changed, tr("Show rows that changed otherwise")),
                                       std::pair(Change::New, tr("Show rows that are new"))})
        m_changes.insert(change, addButton(*row, name));
    row->addSpacing(6);
    row->addWidget(m_remarks, 1);
}

void FilterBar::onFilterEdited()
{
    m_all->setChecked(!filter().asksForResults());
    Q_EMIT changed();
}

void FilterBar::updateIcons()
{
    for (const auto &[verdict, button] : m_verdicts.asKeyValueRange())
        button->setIcon(verdictIcon(verdict, palette()));
    for (const auto &[change, button] : m_changes.asKeyValueRange())
        button->setIcon(changeIcon(change, palette()));
}

} // namespace batchfetch::ui
