#include "input/options_form.h"

#include "common/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QScrollArea>
#include <QStyleOptionToolButton>
#include <QStylePainter>
#include <QToolButton>

#include <algorithm>

namespace batchfetch::ui {

/// Opens a group, and shows how many of its fields differ from those of a new tab. Its size never changes, so
/// that its neighbours stay where they are.
class GroupButton : public QToolButton {
public:
    explicit GroupButton(const QString &title)
    {
        setText(title);
        setAccessibleName(title);
        setAutoRaise(true);
        setCheckable(true);
    }

    /// `set` names what is set besides the fields.
    void showFor(const QList<SettingField *> &fields, QStringList set);
    [[nodiscard]] QSize sizeHint() const override
    {
        return QToolButton::sizeHint() + QSize(badgeSize() + 2, 2);
    }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    [[nodiscard]] int badgeSize() const { return fontMetrics().height() + 2; }

    qsizetype m_count = 0;
};

void GroupButton::showFor(const QList<SettingField *> &fields, QStringList set)
{
    QStringList off;
    for (const SettingField *field : fields) {
        const bool isOnByDefault = defaultSettings().contains(field->setting().name);
        if (field->values().isEmpty() == isOnByDefault)
            (isOnByDefault ? off : set).append(field->setting().label);
    }
    QStringList names;
    if (!set.isEmpty())
        names.append(Text::tr("Set: %1").arg(set.join(u"; ")));
    if (!off.isEmpty())
        names.append(Text::tr("Off: %1").arg(off.join(u"; ")));
    setToolTip(names.join(u'\n'));
    setAccessibleDescription(toolTip());
    m_count = set.size() + off.size();
    update();
}

void GroupButton::paintEvent(QPaintEvent * /*event*/)
{
    QStylePainter painter(this);
    QStyleOptionToolButton option;
    initStyleOption(&option);
    option.text.clear();
    painter.drawComplexControl(QStyle::CC_ToolButton, option);
    const QRect badge(width() - badgeSize() - 5, (height() - badgeSize()) / 2, badgeSize(), badgeSize());
    painter.setPen(palette().color(QPalette::ButtonText));
    painter.drawText(QRect(0, 0, badge.left() - 3, height()), Qt::AlignRight | Qt::AlignVCenter, text());
    if (m_count > 0) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(verdictColour(Verdict::Redirected, palette()));
        painter.drawEllipse(badge);
        painter.setPen(palette().color(QPalette::Base));
    }
    painter.drawText(badge, Qt::AlignCenter,
                     m_count > 0   ? QString::number(m_count)
                     : isChecked() ? QStringLiteral("▴")
                                   : QStringLiteral("▾"));
}

namespace {

QScrollArea *makePanel(const QList<SettingField *> &fields, QWidget *first)
{
    auto *content = new QWidget;
    auto *form = new QFormLayout(content);
    form->setContentsMargins(8, 6, 8, 6);
    form->setVerticalSpacing(2);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    if (first)
        form->addRow(first);
    for (SettingField *field : fields) {
        const Setting &setting = field->setting();
        if (setting.kind == Setting::Kind::Switch) {
            form->addRow(field);
            continue;
        }
        auto *label = new QLabel(setting.label);
        label->setBuddy(field);
        label->setToolTip(field->toolTip());
        if (field->isShort()) {
            form->addRow(label, field);
        } else {
            label->setContentsMargins(0, 5, 0, 0);
            form->addRow(label);
            form->addRow(field);
        }
    }
    auto *panel = new QScrollArea;
    panel->setWidget(content);
    panel->setWidgetResizable(true);
    panel->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panel->setFocusPolicy(Qt::NoFocus);
    panel->setFixedWidth(panel->fontMetrics().horizontalAdvance(u'0') * 45);
    panel->hide();
    return panel;
}

} // namespace

OptionsForm::OptionsForm(QWidget *parent)
    : QObject(parent), m_panels(new QWidget(parent)), m_buttons(new QWidget(parent)), m_login(new LoginField)
{
    for (const Setting &setting : allSettings()) {
        auto *field = m_fields.emplaceBack(new SettingField(setting));
        connect(field, &SettingField::changed, this, &OptionsForm::edited);
        connect(field, &SettingField::changed, this, &OptionsForm::refresh);
        m_groups[setting.group].fields.append(field);
    }
    connect(m_login, &LoginField::changed, this, &OptionsForm::refresh);
    auto *column = new QVBoxLayout(m_panels);
    auto *row = new QHBoxLayout(m_buttons);
    column->setContentsMargins({});
    row->setContentsMargins({});
    row->setSpacing(0);
    m_panels->hide();
    for (const Setting::Group each : allSettingGroups) {
        GroupWidgets &group = m_groups[each];
        group.panel = makePanel(group.fields, each == Setting::Group::Access ? m_login : nullptr);
        group.button = new GroupButton(titleOf(each));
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

void OptionsForm::setListCounts(const ListCounts &counts)
{
    m_listCounts = counts;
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
        m_groups[field->setting().group].panel->ensureWidgetVisible(field);
    }
}

void OptionsForm::openGroup(Setting::Group group)
{
    closeGroups();
    m_openGroup = group;
    const GroupWidgets &widgets = m_groups[group];
    widgets.button->setChecked(true);
    widgets.panel->show();
    m_panels->show();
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
    m_panels->hide();
}

SettingField *OptionsForm::firstInvalidField() const
{
    const auto found =
        std::ranges::find_if(m_fields, [](const auto *field) { return !field->problem().isEmpty(); });
    return found == m_fields.end() ? nullptr : *found;
}

void OptionsForm::refresh()
{
    for (const GroupWidgets &group : std::as_const(m_groups)) {
        const bool hasLogin = group.panel->isAncestorOf(m_login) && !m_login->cookies().isEmpty();
        group.button->showFor(group.fields,
                              hasLogin ? QStringList{tr("Login from a browser")} : QStringList());
    }
    const Settings typed = settings();
    for (SettingField *field : std::as_const(m_fields)) {
        if (field->setting().name == u"per-host") {
            const bool follows = perHostFollowsConcurrency(typed, m_listCounts) && !firstInvalidField();
            field->setPlaceholder(follows ? typed.value(QStringLiteral("concurrency")).value(0)
                                          : field->setting().fallback);
        }
    }
    Q_EMIT changed();
}

} // namespace batchfetch::ui
