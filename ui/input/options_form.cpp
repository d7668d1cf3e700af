#include "input/options_form.h"

#include "common/widgets.h"
#include "input/setting_field.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFormLayout>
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
        new QLabel(setting.valueName == u"S" ? Text::tr("%1 (s)").arg(setting.label) : setting.label);
    label->setBuddy(field);
    label->setToolTip(setting.help);
    form.addRow(label, field);
}

/// Arranges the fields in columns. `heights` has the number of fields in each, and its last entry repeats.
QWidget *makePanel(const QList<SettingField *> &fields, const QList<int> &heights, QWidget *parent)
{
    auto *panel = new QFrame(parent);
    panel->setFrameShape(QFrame::StyledPanel);
    panel->hide();
    auto *columns = new QHBoxLayout(panel);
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
    return panel;
}

/// Makes a group's button show how many of its fields differ from those of a new tab.
void updateButton(QToolButton &button, const QList<SettingField *> &fields)
{
    QStringList set;
    QStringList off;
    for (const SettingField *field : fields) {
        const bool isOnByDefault = defaultSettings().contains(field->setting().name);
        if (field->values().isEmpty() == isOnByDefault)
            (isOnByDefault ? off : set).append(field->setting().label);
    }
    QStringList counts;
    QStringList names;
    if (!set.isEmpty()) {
        counts.append(Text::tr("%1 set").arg(set.size()));
        names.append(Text::tr("Set: %1").arg(set.join(u"; ")));
    }
    if (!off.isEmpty()) {
        counts.append(Text::tr("%1 off").arg(off.size()));
        names.append(Text::tr("Off: %1").arg(off.join(u"; ")));
    }
    const QString title = button.accessibleName();
    button.setText((counts.isEmpty() ? title : Text::tr("%1 (%2)").arg(title, counts.join(u", "))) +
                   (button.isChecked() ? QStringLiteral(" ▴") : QStringLiteral(" ▾")));
    button.setToolTip(names.join(u'\n'));
    button.setAccessibleDescription(button.toolTip());
    QFont font;
    font.setBold(!counts.isEmpty());
    button.setFont(font);
}

} // namespace

OptionsForm::OptionsForm(QWidget *parent)
    : QObject(parent), m_panels(new QWidget(parent)), m_buttons(new QWidget(parent))
{
    for (const Setting &setting : allSettings()) {
        auto *field = m_fields.emplaceBack(new SettingField(setting));
        connect(field, &SettingField::changed, this, &OptionsForm::edited);
        connect(field, &SettingField::changed, this, &OptionsForm::refresh);
        m_groups[setting.group].fields.append(field);
    }
    auto *column = new QVBoxLayout(m_panels);
    auto *row = new QHBoxLayout(m_buttons);
    column->setContentsMargins({});
    row->setContentsMargins({});
    row->setSpacing(0);
    for (const Setting::Group each : allSettingGroups) {
        const QList<int> heights = each == Setting::Group::Checks ? QList{5, 4} : QList{3};
        GroupWidgets &group = m_groups[each];
        group.panel = makePanel(group.fields, heights, m_panels);
        group.button = flatButton({}, titleOf(each));
        group.button->setCheckable(true);
        connect(group.button, &QToolButton::clicked, this, [this, each] { toggleGroup(each); });
        column->addWidget(group.panel);
        row->addWidget(group.button);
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

void OptionsForm::setListShape(const ListCounts &shape)
{
    m_shape = shape;
    refresh();
}

QString OptionsForm::problem() const
{
    return firstInvalidField() ? firstInvalidField()->problem() : QString();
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
    if (SettingField *field = firstInvalidField()) {
        openGroup(field->setting().group);
        field->setFocus();
    }
}

void OptionsForm::openGroup(Setting::Group group)
{
    // Only one group is open at a time, to leave space for the results.
    closeGroups();
    m_openGroup = group;
    const GroupWidgets &widgets = m_groups[group];
    widgets.button->setChecked(true);
    widgets.panel->show();
    updateButton(*widgets.button, widgets.fields);
}

void OptionsForm::toggleGroup(Setting::Group group)
{
    if (m_openGroup == group)
        return closeGroups();
    openGroup(group);
    m_groups[group].fields.constFirst()->setFocus();
}

void OptionsForm::closeGroups()
{
    if (!m_openGroup)
        return;
    const GroupWidgets &widgets = m_groups[*std::exchange(m_openGroup, std::nullopt)];
    if (widgets.panel->isAncestorOf(QApplication::focusWidget()))
        widgets.button->setFocus();
    widgets.button->setChecked(false);
    widgets.panel->hide();
    updateButton(*widgets.button, widgets.fields);
}

SettingField *OptionsForm::firstInvalidField() const
{
    const auto found = std::find_if(m_fields.begin(), m_fields.end(),
                                    [](const auto *field) { return !field->problem().isEmpty(); });
    return found == m_fields.end() ? nullptr : *found;
}

void OptionsForm::refresh()
{
    for (const GroupWidgets &group : std::as_const(m_groups))
        updateButton(*group.button, group.fields);
    const Settings typed = settings();
    for (SettingField *field : std::as_const(m_fields)) {
        if (field->setting().name == u"per-host") {
            const bool follows = perHostFollowsConcurrency(typed, m_shape) && !firstInvalidField();
            field->setPlaceholder(follows ? typed.value(QStringLiteral("concurrency")).value(0)
                                          : field->setting().fallback);
        }
    }
    Q_EMIT changed();
}

} // namespace batchfetch::ui
