#include "common/widgets.h"

#include "base/text.h"
#include "base/url/web_url.h"
#include "runs/row.h"
#include "system/process.h"

#include <QAccessible>
#include <QDesktopServices>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPixmapCache>
#include <QPushButton>
#include <QRegularExpression>
#include <QTextDocument>
#include <QToolButton>

namespace batchfetch::ui {
namespace {

/// `draw` paints on a 16 by 16 grid, with a pen and a brush of `colour`.
template <typename Draw>
QIcon drawnIcon(const QString &name, const QColor &colour, Draw draw)
{
    constexpr int scale = 4;
    const QString key = name + colour.name(QColor::HexArgb);
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap)) {
        pixmap = QPixmap(16 * scale, 16 * scale);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(scale, scale);
        painter.setPen(QPen(colour, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(colour);
        draw(painter);
        painter.end();
        QPixmapCache::insert(key, pixmap);
    }
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

QList<QLineF> strokesOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Ok: return {{4.8, 8.3, 7, 10.5}, {7, 10.5, 11.2, 5.8}};
    case Verdict::Redirected: return {{4.5, 8, 11.3, 8}, {8.5, 5.2, 11.3, 8}, {8.5, 10.8, 11.3, 8}};
    case Verdict::Unsure: return {{8, 4.4, 8, 8.6}, {8, 11.4, 8, 11.5}};
    case Verdict::Unchecked: return {{5, 8, 11, 8}};
    case Verdict::Mismatch: return {{4.8, 6.4, 11.2, 6.4}, {4.8, 9.6, 11.2, 9.6}, {9.4, 4.2, 6.6, 11.8}};
    case Verdict::Skipped:
        return {{5, 5.4, 7.4, 8}, {7.4, 8, 5, 10.6}, {8.8, 5.4, 11.2, 8}, {11.2, 8, 8.8, 10.6}};
    case Verdict::Broken: return {{5.4, 5.4, 10.6, 10.6}, {10.6, 5.4, 5.4, 10.6}};
    }
    return {};
}

constexpr QRectF disc(1.6, 1.6, 12.8, 12.8);

} // namespace

QString changeLabel(Change change)
{
    switch (change) {
    case Change::None: break;
    case Change::Broke: return Text::tr("Now failing");
    case Change::Fixed: return Text::tr("Fixed");
    case Change::Changed: return Text::tr("Changed");
    case Change::New: return Text::tr("New");
    case Change::Same: return Text::tr("Same");
    }
    return {};
}

QColor verdictColour(Verdict verdict, const QPalette &palette)
{
    const bool dark = palette.color(QPalette::Base).lightness() < 128;
    const auto pick = [&](QRgb onLight, QRgb onDark) { return QColor(dark ? onDark : onLight); };
    switch (verdict) {
    case Verdict::Ok: return pick(0x17773a, 0x5fd085);
    case Verdict::Redirected: return pick(0x1a5fc0, 0x7ab5ff);
    case Verdict::Unsure: return pick(0x946000, 0xf0bd4f);
    case Verdict::Skipped:
    case Verdict::Unchecked: return pick(0x626b75, 0xaab2bb);
    case Verdict::Mismatch: return pick(0x8a35b5, 0xd79df5);
    case Verdict::Broken: return pick(0xc42433, 0xff8585);
    }
    return {};
}

QIcon verdictIcon(Verdict verdict, const QPalette &palette)
{
    return drawnIcon(verdictName(verdict), verdictColour(verdict, palette), [&](QPainter &painter) {
        painter.drawEllipse(disc);
        painter.setPen(QPen(palette.color(QPalette::Base), 1.7, Qt::SolidLine, Qt::RoundCap));
        painter.drawLines(strokesOf(verdict));
    });
}

QIcon changeIcon(Change change, const QPalette &palette)
{
    if (change != Change::Broke && change != Change::Fixed)
        return {};
    const bool isUp = change == Change::Fixed;
    return drawnIcon(changeName(change), verdictColour(isUp ? Verdict::Ok : Verdict::Broken, palette),
                     [&](QPainter &painter) {
                         const double base = isUp ? 11.5 : 4.5;
                         painter.drawPolygon(QPolygonF({{4, base}, {12, base}, {8, 16 - base}}));
                     });
}

QIcon phaseIcon(Phase phase, const QPalette &palette)
{
    const bool running = phase == Phase::Running;
    const QColor colour =
        running ? palette.color(QPalette::Text) : withAlpha(palette.color(QPalette::Text), 110);
    return drawnIcon(running ? QStringLiteral("running") : QStringLiteral("waiting"), colour,
                     [&](QPainter &painter) {
                         constexpr int quarterTurn = 90 * 16;
                         if (running)
                             painter.drawPie(disc, 0, quarterTurn);
                         painter.setBrush(Qt::NoBrush);
                         painter.drawEllipse(disc);
                     });
}

QColor withAlpha(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

QColor mutedText(const QPalette &palette)
{
    return withAlpha(palette.color(QPalette::Active, QPalette::Text), 170);
}

QLabel *plainLabel(const QString &accessibleName)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A label's accessible name is its text, and screen readers must still read that.
    label->setAccessibleDescription(accessibleName);
    return label;
}

QPushButton *pushButton(const QString &text, const QString &toolTip)
{
    auto *button = new QPushButton(text);
    button->setAccessibleName(text);
    button->setToolTip(toolTip);
    return button;
}

QToolButton *flatButton(const QString &text, const QString &accessibleName, const QString &toolTip)
{
    auto *button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(accessibleName);
    button->setToolTip(toolTip);
    button->setAutoRaise(true);
    return button;
}

QFileDialog *newOpenDialog(QWidget *parent, const QString &title)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    return dialog;
}

QFileDialog *newSaveDialog(QWidget *parent, const QString &title, const QString &folder)
{
    auto *dialog = new QFileDialog(parent, title, folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    return dialog;
}

void suggestFileName(QFileDialog &dialog, const QString &name)
{
    static const QRegularExpression forbidden(QStringLiteral(R"([/\\:*?"<>|])"));
    dialog.selectFile(printable(name).replace(forbidden, QStringLiteral("-")));
}

QString shownPath(const QString &path)
{
    return printable(QDir::toNativeSeparators(path));
}

QString withoutMnemonics(const QString &text)
{
    return excerpt(text, 40).replace(u'&', QLatin1String("&&"));
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? QString() : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

bool openInBrowser(const QString &url)
{
    const QUrl link(linkTo(url));
    if (!link.isEmpty())
        withUsersEnvironment([&] { QDesktopServices::openUrl(link); });
    return !link.isEmpty();
}

bool isEscape(const QEvent &event)
{
    const bool isKey = event.type() == QEvent::ShortcutOverride || event.type() == QEvent::KeyPress;
    return isKey && static_cast<const QKeyEvent &>(event).key() == Qt::Key_Escape;
}

bool takeEscape(QEvent &event, const std::function<void()> &action)
{
    if (event.type() == QEvent::KeyPress)
        action();
    event.accept();
    return true;
}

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
