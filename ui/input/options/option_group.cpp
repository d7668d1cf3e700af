#include "input/options/option_group.h"

#include "input/options/setting_field.h"

#include <QApplication>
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

OptionGroup::OptionGroup(const QString &title, const QList<SettingField *> &fields, const QList<int> &heights,
                         QWidget *parent)
    : QFrame(parent), m_fields(fields), m_button(new QToolButton)
{
    setFrameShape(StyledPanel);
    hide();
    m_button->setCheckable(true);
    m_button->setAutoRaise(true);
    m_button->setAccessibleName(title);
    connect(m_button, &QToolButton::clicked, this, &OptionGroup::toggle);

    auto *columns = new QHBoxLayout(this);
    columns->setContentsMargins(8, 6, 8, 6);
    columns->setSpacing(14);
    for (qsizetype next = 0; next < fields.size();) {
        auto *form = new QFormLayout;
        form->setHorizontalSpacing(4);
        form->setVerticalSpacing(1);
        const int height = heights.value(columns->count(), heights.last());
        columns->addLayout(form, fields[next]->setting().kind == Setting::Kind::Switch ? 0 : 1);
        while (form->rowCount() < height && next < fields.size())
            addRow(*form, fields[next++]);
    }
}

void OptionGroup::refreshButton()
{
    QStringList set;
    QStringList off;
    for (const SettingField *field : std::as_const(m_fields)) {
        const bool isUsuallyOn = defaultSettings().contains(field->setting().name);
        if (field->values().isEmpty() == isUsuallyOn)
            (isUsuallyOn ? off : set).append(field->setting().label);
    }
    QStringList counts;
    QStringList names;
    if (!set.isEmpty()) {
        counts.append(tr("%1 set").arg(set.size()));
        names.append(tr("Set: %1").arg(set.join(u"; ")));
    }
    if (!off.isEmpty()) {
        counts.append(tr("%1 off").arg(off.size()));
        names.append(tr("Off: %1").arg(off.join(u"; ")));
    }
    const QString title = m_button->accessibleName();
    m_button->setText((counts.isEmpty() ? title : tr("%1 (%2)").arg(title, counts.join(u", "))) +
                      (isOpen() ? QStringLiteral(" ▴") : QStringLiteral(" ▾")));
    m_button->setToolTip(names.join(u'\n'));
    m_button->setAccessibleDescription(m_button->toolTip());
    QFont font;
    font.setBold(!counts.isEmpty());
    m_button->setFont(font);
}

void OptionGroup::setOpen(bool open)
{
    if (open)
        Q_EMIT opened();
    else if (isAncestorOf(QApplication::focusWidget()))
        m_button->setFocus();
    m_button->setChecked(open);
    setVisible(open);
    refreshButton();
}

void OptionGroup::toggle()
{
    setOpen(!isOpen());
    if (isOpen())
        m_fields.first()->setFocus();
}

} // namespace batchfetch::ui
