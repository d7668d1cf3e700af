#include "input/setting_field.h"

#include "common/widgets.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>
#include <QToolButton>

namespace batchfetch::ui {

using Kind = Setting::Kind;

SettingField::SettingField(const Setting &setting, QWidget *parent) : QWidget(parent), m_setting(setting)
{
    QWidget *editor = makeEditor();
    editor->setAccessibleName(setting.label);
    editor->setAccessibleDescription(setting.help);
    setToolTip(setting.help);
    setFocusProxy(editor);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(2, 2, 2, 2);
    row->setSpacing(2);
    row->addWidget(editor);
    if (setting.kind == Kind::File || setting.kind == Kind::Folder) {
        auto *button = new QToolButton;
        button->setText(QStringLiteral("…"));
        button->setAccessibleName(tr("Browse for %1").arg(setting.label));
        connect(button, &QToolButton::clicked, this, &SettingField::browse);
        row->addWidget(button);
    }
}

QStringList SettingField::values() const
{
    if (m_switch)
        return m_switch->isChecked() ? QStringList{QString()} : QStringList();
    QStringList typed = m_line ? QStringList{m_line->text()} : m_lines->toPlainText().split(u'\n');
    for (QString &value : typed)
        value = m_setting.kind == Kind::Password ? value : value.trimmed();
    typed.removeAll(QString());
    return typed;
}

void SettingField::setValues(const QStringList &values)
{
    if (m_switch)
        m_switch->setChecked(!values.isEmpty());
    else if (m_line)
        m_line->setText(values.value(0));
    else
        m_lines->setPlainText(values.join(u'\n'));
}

void SettingField::setPlaceholder(const QString &text)
{
    m_line->setPlaceholderText(text);
}

void SettingField::paintEvent(QPaintEvent * /*event*/)
{
    if (m_problem.isEmpty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(verdictColour(Verdict::Broken, palette()));
    painter.drawRoundedRect(rect(), 4, 4);
}

QWidget *SettingField::makeEditor()
{
    if (m_setting.kind == Kind::Switch) {
        m_switch = new QCheckBox(m_setting.label);
        connect(m_switch, &QCheckBox::toggled, this, &SettingField::check);
        return m_switch;
    }
    if (m_setting.kind == Kind::Repeated) {
        m_lines = new QPlainTextEdit;
        m_lines->setTabChangesFocus(true);
        m_lines->setPlaceholderText(m_setting.valueName.contains(u':') ? m_setting.valueName.toLower()
                                                                       : tr("one per line"));
        m_lines->setFixedHeight(fontMetrics().lineSpacing() * 2 + 12);
        m_lines->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(m_lines, &QPlainTextEdit::textChanged, this, &SettingField::check);
        return m_lines;
    }
    m_line = new QLineEdit;
    m_line->setPlaceholderText(m_setting.fallback);
    if (m_setting.kind == Kind::Password) {
        m_line->setEchoMode(QLineEdit::PasswordEchoOnEdit);
        m_line->setPlaceholderText(m_setting.valueName.toLower());
    }
    connect(m_line, &QLineEdit::textChanged, this, &SettingField::check);
    return m_line;
}

void SettingField::browse()
{
    const QString path = m_setting.kind == Kind::Folder
                             ? QFileDialog::getExistingDirectory(this, m_setting.label, m_line->text())
                             : QFileDialog::getOpenFileName(this, m_setting.label, m_line->text());
    if (!path.isEmpty())
        m_line->setText(path);
}

void SettingField::check()
{
    m_problem = checkSetting(m_setting, values(), Naming::Labels).value_or(Problem()).message;
    update();
    Q_EMIT changed();
}

} // namespace batchfetch::ui
