#include "options/options_form.h"

#include "options/setting_field.h"

#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

namespace batchfetch::ui {
namespace {

// The table of settings starts with them.
constexpr int alwaysInView = 4;

void addRow(QFormLayout &form, SettingField *field)
{
    const Setting &setting = field->setting();
    if (setting.kind == Setting::Kind::Switch)
        return form.addRow(QString(), field);
    auto *label =
        new QLabel(setting.valueName == u"S" ? OptionsForm::tr("%1 (s)").arg(setting.label) : setting.label);
    label->setBuddy(field);
    label->setToolTip(setting.help);
    form.addRow(label, field);
}

/// Fills columns of `rows` fields each, from the left.
void layOut(QWidget *widget, const QList<SettingField *> &fields, qsizetype rows)
{
    auto *columns = new QHBoxLayout(widget);
    columns->setContentsMargins({});
    columns->setSpacing(14);
    for (qsizetype first = 0; first < fields.size(); first += rows) {
        auto *form = new QFormLayout;
        form->setHorizontalSpacing(4);
        form->setVerticalSpacing(1);
        columns->addLayout(form, first == 0 ? 0 : 1);
        for (qsizetype i = first; i < std::min(first + rows, fields.size()); ++i)
            addRow(*form, fields[i]);
    }
}

} // namespace

OptionsForm::OptionsForm(QWidget *parent)
    : QObject(parent), m_main(new QWidget(parent)), m_more(new QWidget(parent)),
      m_moreButton(new QToolButton(parent))
{
    for (const Setting &setting : allSettings()) {
        auto *field = m_fields.emplaceBack(new SettingField(setting));
        connect(field, &SettingField::changed, this, &OptionsForm::refresh);
        if (m_fields.size() <= alwaysInView)
            field->setFixedWidth(field->fontMetrics().averageCharWidth() * 9);
    }
    layOut(m_main, m_fields.first(alwaysInView), 2);
    layOut(m_more, m_fields.sliced(alwaysInView), 6);

    m_more->hide();
    m_moreButton->setCheckable(true);
    m_moreButton->setAutoRaise(true);
    m_moreButton->setAccessibleName(tr("More options"));
    connect(m_moreButton, &QToolButton::toggled, m_more, &QWidget::setVisible);
    connect(m_moreButton, &QToolButton::toggled, this, &OptionsForm::refresh);
    refresh();
}

Settings OptionsForm::ofNewTab()
{
    return {{QStringLiteral("patient"), {QString()}}};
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
        if (field->parentWidget() == m_more)
            m_moreButton->setChecked(true);
        field->setFocus();
    }
}

void OptionsForm::toggleMore()
{
    m_moreButton->toggle();
    if (m_moreButton->isChecked())
        m_fields.at(alwaysInView)->setFocus();
}

SettingField *OptionsForm::fieldAtFault() const
{
    const auto found = std::find_if(m_fields.begin(), m_fields.end(),
                                    [](const auto *field) { return !field->problem().isEmpty(); });
    return found == m_fields.end() ? nullptr : *found;
}

void OptionsForm::refresh()
{
    const auto set = std::count_if(m_fields.cbegin() + alwaysInView, m_fields.cend(), [](const auto *field) {
        return !field->values().isEmpty() && !ofNewTab().contains(field->setting().name);
    });
    const QString caption = set == 0 ? tr("More options") : tr("More options (%1 set)").arg(set);
    m_moreButton->setText(caption +
                          (m_moreButton->isChecked() ? QStringLiteral(" ▴") : QStringLiteral(" ▾")));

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
