#include "input/options/options_form.h"

#include "input/options/option_group.h"
#include "input/options/setting_field.h"

#include <QBoxLayout>
#include <QToolButton>

#include <algorithm>

namespace batchfetch::ui {

OptionsForm::OptionsForm(QWidget *parent)
    : QObject(parent), m_folded(new QWidget(parent)), m_buttons(new QWidget(parent))
{
    QMap<Setting::Group, QList<SettingField *>> fields;
    for (const Setting &setting : allSettings()) {
        auto *field = m_fields.emplaceBack(new SettingField(setting));
        connect(field, &SettingField::changed, this, &OptionsForm::edited);
        connect(field, &SettingField::changed, this, &OptionsForm::refresh);
        fields[setting.group].append(field);
    }
    auto *column = new QVBoxLayout(m_folded);
    auto *row = new QHBoxLayout(m_buttons);
    column->setContentsMargins({});
    row->setContentsMargins({});
    row->setSpacing(0);
    for (const Setting::Group each : allSettingGroups) {
        const QList<int> heights = each == Setting::Group::Checks ? QList{5, 4} : QList{3};
        auto *made = new OptionGroup(titleOf(each), fields[each], heights, m_folded);
        m_groups.insert(each, made);
        column->addWidget(made);
        row->addWidget(made->button());
        // The results need the room.
        connect(made, &OptionGroup::opened, this, &OptionsForm::closeGroups);
    }
    refresh();
}

Settings OptionsForm::settings() const
{
    Settings typed;
    for (const SettingField *field : m_fields) {
        if (const QStringList values = field->values(); !values.isEmpty())
            typed.insert(field->setting().name, values);
    }
    return typed;
}

void OptionsForm::setSettings(const Settings &settings)
{
    for (SettingField *field : std::as_const(m_fields))
        field->setValues(settings.value(field->setting().name));
}

void OptionsForm::setListShape(const ListShape &shape)
{
    m_shape = shape;
    refresh();
}

QString OptionsForm::problem() const
{
    return fieldAtFault() ? fieldAtFault()->problem() : QString();
}

void OptionsForm::checkAgain()
{
    for (SettingField *field : std::as_const(m_fields)) {
        if (!field->problem().isEmpty())
            field->check();
    }
}

void OptionsForm::focusProblem()
{
    if (SettingField *field = fieldAtFault()) {
        group(field->setting().group).setOpen(true);
        field->setFocus();
    }
}

bool OptionsForm::hasOpenGroup() const
{
    return std::any_of(m_groups.begin(), m_groups.end(), std::mem_fn(&OptionGroup::isOpen));
}

void OptionsForm::closeGroups()
{
    for (OptionGroup *each : std::as_const(m_groups))
        each->setOpen(false);
}

SettingField *OptionsForm::fieldAtFault() const
{
    const auto found = std::find_if(m_fields.begin(), m_fields.end(),
                                    [](const auto *field) { return !field->problem().isEmpty(); });
    return found == m_fields.end() ? nullptr : *found;
}

void OptionsForm::refresh()
{
    for (OptionGroup *each : std::as_const(m_groups))
        each->refreshButton();
    const Settings typed = settings();
    for (SettingField *field : std::as_const(m_fields)) {
        if (field->setting().name == u"per-host") {
            const bool follows = perHostFollowsConcurrency(typed, m_shape) && !fieldAtFault();
            field->setPlaceholder(follows ? typed.value(QStringLiteral("concurrency")).value(0)
                                          : field->setting().fallback);
        }
    }
    Q_EMIT changed();
}

} // namespace batchfetch::ui
