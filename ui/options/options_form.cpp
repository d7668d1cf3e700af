#include "options/options_form.h"

#include "options/option_group.h"
#include "options/setting_field.h"

#include <QBoxLayout>
#include <QToolButton>

#include <algorithm>

namespace batchfetch::ui {

OptionsForm::OptionsForm(QWidget *parent)
    : QObject(parent), m_folded(new QWidget(parent)), m_buttons(new QWidget(parent))
{
    // The table of settings starts with them.
    constexpr int alwaysInView = 4;
    QMap<Setting::Group, QList<SettingField *>> folded;
    for (const Setting &setting : allSettings()) {
        auto *field = m_fields.emplaceBack(new SettingField(setting));
        connect(field, &SettingField::changed, this, &OptionsForm::refresh);
        if (m_fields.size() <= alwaysInView)
            field->setFixedWidth(field->fontMetrics().averageCharWidth() * 9);
        else
            folded[setting.group].append(field);
    }
    m_main = new OptionGroup(m_fields.first(alwaysInView), {2}, parent);
    m_checks = new OptionGroup(folded[Setting::Group::Checks], {5, 4}, m_folded);
    m_more = new OptionGroup(folded[Setting::Group::Pace], {6}, m_folded);

    auto *groups = new QVBoxLayout(m_folded);
    auto *buttons = new QHBoxLayout(m_buttons);
    groups->setContentsMargins({});
    buttons->setContentsMargins({});
    buttons->setSpacing(0);
    for (const auto &[group, caption] :
         {std::pair(m_checks, tr("Checks")), std::pair(m_more, tr("More options"))}) {
        groups->addWidget(group);
        buttons->addWidget(group->fold(caption));
    }
    // The results need the room.
    connect(m_checks, &OptionGroup::opened, m_more, [this] { m_more->setOpen(false); });
    connect(m_more, &OptionGroup::opened, m_checks, [this] { m_checks->setOpen(false); });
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

QString OptionsForm::warning() const
{
    // No more than it takes, since others read files or may be half typed.
    Settings typed = settings();
    typed.removeIf([](const Settings::iterator &setting) {
        return setting.key() != u"header" && setting.key() != u"auth-host";
    });
    const auto read = RunSettings::from(typed, Naming::Labels);
    return read ? read->warningFor(m_shape) : QString();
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
        qobject_cast<OptionGroup *>(field->parentWidget())->setOpen(true);
        field->setFocus();
    }
}

void OptionsForm::closeGroups()
{
    m_checks->setOpen(false);
    m_more->setOpen(false);
}

SettingField *OptionsForm::fieldAtFault() const
{
    const auto found = std::find_if(m_fields.begin(), m_fields.end(),
                                    [](const auto *field) { return !field->problem().isEmpty(); });
    return found == m_fields.end() ? nullptr : *found;
}

void OptionsForm::refresh()
{
    m_checks->refreshButton();
    m_more->refreshButton();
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
