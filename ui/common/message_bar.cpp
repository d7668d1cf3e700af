#include "common/message_bar.h"

#include "common/widgets.h"

#include <QAccessible>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace batchfetch::ui {

MessageBar::MessageBar(QWidget *parent) : QWidget(parent), m_label(plainLabel(tr("Message")))
{
    QToolButton *dismiss = flatButton(QStringLiteral("×"), tr("Dismiss the message"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(32, 3, 4, 3);
    layout->addWidget(m_label, 1);
    layout->addWidget(dismiss);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void MessageBar::showMessage(Tone tone, const QString &text)
{
    m_icon = tone == Tone::Error ? Verdict::Broken : Verdict::Unsure;
    if (tone == Tone::Success)
        m_icon = Verdict::Ok;
    m_label->setText(text);
    setVisible(!text.isEmpty());
    update();
    QAccessibleEvent alert(m_label, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

QString MessageBar::text() const
{
    return isHidden() ? QString() : m_label->text();
}

void MessageBar::paintEvent(QPaintEvent * /*event*/)
{
    const QColor colour = verdictColour(m_icon, palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(withAlpha(colour, 140));
    painter.setBrush(withAlpha(colour, 30));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    verdictIcon(m_icon, palette()).paint(&painter, 9, height() / 2 - 8, 16, 16);
}

} // namespace batchfetch::ui
