#include "input/setting_field.h"

#include "common/widgets.h"
#include "input/parts_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>
#include <QToolButton>

#include <cmath>

namespace batchfetch::ui {
namespace {

constexpr qint64 bytesPerMebibyte = qint64{1024} * 1024;

QString unitOf(const Setting &setting)
{
    static const QHash<QStringView, QString> units{
        {u"concurrency", Text::tr("at once")},     {u"per-host", Text::tr("at once")},
        {u"retries", Text::tr("per row")},         {u"max-redirects", Text::tr("per row")},
        {u"expect-max-hops", Text::tr("per row")}, {u"expect-cert-days", Text::tr("more days")}};
    return setting.valueName == u"S" ? Text::tr("seconds") : units.value(setting.name);
}

/// An option with a default shows that instead.
QString placeholderOf(const Setting &setting)
{
    static const QHash<QStringView, QString> examples{
        {u"header", Text::tr("Accept-Language: de")}, {u"auth-host", Text::tr("staging.example.com")},
        {u"cookies", Text::tr("cookies.txt")},        {u"cacert", Text::tr("company-root.pem")},
        {u"expect-status", Text::tr("200 or 2xx")},   {u"extract", Text::tr("price=css:.price")},
        {u"accept", Text::tr("linkedin.com=999")},    {u"skip", Text::tr("/logout")},
        {u"expect-text", Text::tr("Add to basket")},  {u"reject-text", Text::tr("Sold out")},
        {u"expect-source", Text::tr("GTM-[A-Z0-9]+")}};
    if (!examples.contains(setting.name))
        return setting.fallback;
    return (setting.kind == Setting::Kind::Repeated ? Text::tr("One per line, e.g. %1") : Text::tr("e.g. %1"))
        .arg(examples.value(setting.name));
}

QList<PartsEditor::Part> partsOfValue(const Setting &setting)
{
    const PartsEditor::Part host{Text::tr("Host"), Text::tr("e.g. example.com")};
    const PartsEditor::Part port{Text::tr("Port"), QStringLiteral("443"), 1};
    const PartsEditor::Part address{Text::tr("Address"), Text::tr("e.g. 192.0.2.7")};
    if (setting.name == u"user")
        return {{Text::tr("Name")}, {.caption = Text::tr("Password"), .isSecret = true}};
    if (setting.name == u"staging")
        return {host, address};
    if (setting.name == u"resolve")
        return {host, port, address};
    if (setting.name == u"connect-to")
        return {host,
                port,
                {Text::tr("To host"), Text::tr("e.g. example.net")},
                {Text::tr("To port"), QStringLiteral("8443"), 1}};
    return {};
}

} // namespace

SettingField::SettingField(const Setting &setting, QWidget *parent) : QWidget(parent), m_setting(setting)
{
    QWidget *editor = makeEditor();
    editor->setAccessibleName(setting.label);
    editor->setAccessibleDescription(setting.help);
    setToolTip(plainToolTip(setting.help));
    setFocusProxy(editor);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(2, 2, 2, 2);
    row->setSpacing(4);
    row->addWidget(editor);
    if (setting.kind == Setting::Kind::File || setting.kind == Setting::Kind::Folder) {
        auto *button = new QToolButton;
        button->setText(QStringLiteral("…"));
        button->setAccessibleName(tr("Browse for %1").arg(setting.label));
        connect(button, &QToolButton::clicked, this, &SettingField::browse);
        row->addWidget(button);
    } else if (isShort()) {
        QWidget *unit = setting.name == u"max-bytes" ? makeSizeUnits() : new QLabel(unitOf(setting));
        unit->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 9);
        row->addWidget(unit);
    }
}

bool SettingField::isShort() const
{
    return m_setting.valueName == u"N" || m_setting.valueName == u"S";
}

QStringList SettingField::values() const
{
    if (m_switch)
        return m_switch->isChecked() ? QStringList{QString()} : QStringList();
    if (m_parts)
        return m_parts->values();
    QStringList typed = m_line ? QStringList{m_line->text()} : m_lines->toPlainText().split(u'\n');
    for (QString &value : typed)
        value = value.trimmed();
    typed.removeAll(QString());
    if (const double size = typed.value(0).toDouble(); m_sizeUnit && size > 0)
        return {QString::number(std::ceil(size * m_sizeUnit->currentData().toDouble()), 'f', 0)};
    return typed;
}

void SettingField::setValues(const QStringList &values)
{
    if (m_switch)
        m_switch->setChecked(!values.isEmpty());
    else if (m_parts)
        m_parts->setValues(values);
    else if (m_sizeUnit)
        setSize(values.value(0));
    else if (m_line)
        m_line->setText(values.value(0));
    else
        m_lines->setPlainText(values.join(u'\n'));
}

/// Uses the largest unit in which the size is a whole number.
void SettingField::setSize(const QString &bytes)
{
    const qint64 size = bytes.toLongLong();
    int unit = size > 0 ? m_sizeUnit->count() - 1 : m_sizeUnit->findData(bytesPerMebibyte);
    while (size > 0 && size % m_sizeUnit->itemData(unit).toLongLong() != 0)
        --unit;
    m_sizeUnit->setCurrentIndex(unit);
    m_line->setText(size > 0 ? QString::number(size / m_sizeUnit->currentData().toLongLong()) : bytes);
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
    const bool repeats = m_setting.kind == Setting::Kind::Repeated;
    if (m_setting.kind == Setting::Kind::Switch) {
        m_switch = new QCheckBox(m_setting.label);
        connect(m_switch, &QCheckBox::toggled, this, &SettingField::check);
        return m_switch;
    }
    if (const auto parts = partsOfValue(m_setting); !parts.isEmpty()) {
        m_parts = new PartsEditor(m_setting.label, parts, m_setting.valueName.contains(u'=') ? u'=' : u':',
                                  repeats);
        connect(m_parts, &PartsEditor::changed, this, &SettingField::check);
        return m_parts;
    }
    if (repeats) {
        m_lines = new QPlainTextEdit;
        m_lines->setTabChangesFocus(true);
        m_lines->setPlaceholderText(placeholderOf(m_setting));
        m_lines->setFixedHeight(fontMetrics().lineSpacing() * 2 + 12);
        m_lines->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(m_lines, &QPlainTextEdit::textChanged, this, &SettingField::check);
        return m_lines;
    }
    m_line = new QLineEdit;
    m_line->setPlaceholderText(placeholderOf(m_setting));
    connect(m_line, &QLineEdit::textChanged, this, &SettingField::check);
    return m_line;
}

QWidget *SettingField::makeSizeUnits()
{
    m_sizeUnit = new QComboBox;
    m_sizeUnit->setAccessibleName(tr("Unit of %1").arg(m_setting.label));
    qint64 bytes = 1;
    for (const QString &name : {tr("bytes"), tr("KiB"), tr("MiB"), tr("GiB")})
        m_sizeUnit->addItem(name, std::exchange(bytes, bytes * 1024));
    connect(m_sizeUnit, &QComboBox::currentIndexChanged, this, [this] {
        setPlaceholder(
            QString::number(m_setting.fallback.toDouble() / m_sizeUnit->currentData().toDouble(), 'g', 8));
        check();
    });
    setSize({});
    return m_sizeUnit;
}

void SettingField::browse()
{
    const QString path = m_setting.kind == Setting::Kind::Folder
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
