#include "options/option_group.h"

#include "options/setting_field.h"

#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

namespace batchfetch::ui {
namespace {

void addRow(QFormLayout &form, SettingField *field)
{
    const Setting &setting = field->setting();
    if (setting.kind == Setting::Kind::Switch)
        return form.addRow(QString(), field);
    auto *label =
        new QLabel(setting.valueName == u"S" ? OptionGroup::tr("%1 (s)").arg(setting.label) : setting.label);
    label->setBuddy(field);
    label->setToolTip(setting.help);
    form.addRow(label, field);
}

} // namespace

OptionGroup::OptionGroup(const QList<SettingField *> &fields, const QList<int> &heights, QWidget *parent)
    : QWidget(parent), m_fields(fields)
{
    auto *columns = new QHBoxLayout(this);
    columns->setContentsMargins({});
    columns->setSpacing(14);
    for (qsizetype next = 0; next < fields.size();) {
        auto *form = new QFormLayout;
        form->setHorizontalSpacing(4);
        form->setVerticalSpacing(1);
        const int height = heights.value(columns->count(), heights.last());
        columns->addLayout(form, next == 0 ? 0 : 1);
        while (form->rowCount() < height && next < fields.size())
            addRow(*form, fields[next++]);
    }
}

QToolButton *OptionGroup::fold(const QString &caption)
{
    hide();
    m_button = new QToolButton;
    m_button->setCheckable(true);
    m_button->setAutoRaise(true);
    m_button->setAccessibleName(caption);
    connect(m_button, &QToolButton::toggled, this, [this](bool open) {
        if (open)
            Q_EMIT opened();
        setVisible(open);
        refreshButton();
    });
    return m_button;
}

void OptionGroup::refreshButton()
{
    const auto set = std::count_if(m_fields.cbegin(), m_fields.cend(), [](const auto *field) {
        return !field->values().isEmpty() && !thoroughSettings().contains(field->setting().name);
    });
    const QString name = m_button->accessibleName();
    const QString caption = set == 0 ? name : tr("%1 (%2 set)").arg(name, formatCount(set));
    m_button->setText(caption + (m_button->isChecked() ? QStringLiteral(" ▴") : QStringLiteral(" ▾")));
}

void OptionGroup::setOpen(bool open)
{
    if (m_button)
        m_button->setChecked(open);
}

void OptionGroup::toggle()
{
    m_button->toggle();
    if (m_button->isChecked())
        m_fields.first()->setFocus();
}

} // namespace batchfetch::ui
