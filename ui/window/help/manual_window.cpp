#include "window/help/manual_window.h"

#include "common/look.h"
#include "system/process.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace batchfetch::ui {
namespace {

constexpr int manualWidth = 1000;

class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser()
    {
        setAccessibleName(Text::tr("Manual"));
        setOpenLinks(false);
        document()->setDocumentMargin(18);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl &link) {
            if (link.scheme().startsWith(u"http"))
                withUsersEnvironment([&] { QDesktopServices::openUrl(link); });
            else
                setSource(source().resolved(link));
        });
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl &page) {
            touchUp();
            scrollToAnchor(page.fragment());
        });
        setSource(QUrl(QStringLiteral("qrc:/manual/README.md")));
    }

    QVariant loadResource(int type, const QUrl &name) override
    {
        QVariant found = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return found;
        return QImage::fromData(found.toByteArray())
            .scaledToWidth(manualWidth - 100, Qt::SmoothTransformation);
    }

private:
    /// A dark palette's own colour for them is often too dim.
    void colourLinks(const QTextBlock &block)
    {
        QTextCharFormat colour;
        colour.setForeground(verdictColour(Verdict::Redirected, palette()));
        const QList<QTextLayout::FormatRange> ranges = block.textFormats();
        for (const QTextLayout::FormatRange &range : ranges) {
            if (range.format.anchorHref().isEmpty())
                continue;
            QTextCursor link(block);
            link.setPosition(block.position() + range.start);
            link.setPosition(link.position() + range.length, QTextCursor::KeepAnchor);
            link.mergeCharFormat(colour);
        }
    }

    /// Qt's Markdown gives a heading no anchor, and leaves everything cramped.
    void touchUp()
    {
        static const QRegularExpression notInAnchors(QStringLiteral("[^a-z0-9 -]"));
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextCursor cursor(block);
            if (QTextTable *table = cursor.currentTable(); table && table->format().cellPadding() < 4) {
                QTextTableFormat format = table->format();
                format.setCellPadding(4);
                format.setCellSpacing(0);
                format.setBorderCollapse(true);
                table->setFormat(format);
            }
            colourLinks(block);
            QTextBlockFormat format = block.blockFormat();
            if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
                format.setBackground(palette().alternateBase());
                format.setNonBreakableLines(false);
            } else if (format.headingLevel() > 0) {
                format.setTopMargin(18);
                format.setBottomMargin(6);
                QTextCharFormat anchor;
                anchor.setAnchor(true);
                anchor.setAnchorNames({block.text().toLower().remove(notInAnchors).replace(u' ', u'-')});
                cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
                cursor.mergeCharFormat(anchor);
            }
            cursor.setBlockFormat(format);
        }
    }
};

QLineEdit *searchFieldFor(QTextBrowser &browser)
{
    auto *field = new QLineEdit;
    field->setAccessibleName(Text::tr("Find in this page"));
    field->setPlaceholderText(field->accessibleName());
    QObject::connect(field, &QLineEdit::returnPressed, &browser, [field, &browser] {
        if (browser.find(field->text()))
            return;
        browser.moveCursor(QTextCursor::Start);
        browser.find(field->text());
    });
    QObject::connect(new QShortcut(QKeySequence::Find, field), &QShortcut::activated, field,
                     [field] { field->setFocus(Qt::ShortcutFocusReason); });
    return field;
}

QDialog *makeManualWindow(QWidget &parent)
{
    auto *window = new QDialog(&parent);
    window->setAttribute(Qt::WA_WindowPropagation);
    window->setWindowTitle(Text::tr("BatchFetch Manual"));
    auto *browser = new ManualBrowser;
    auto *back = new QPushButton(Text::tr("&Back"));
    auto *contents = new QPushButton(Text::tr("&Contents"));
    back->setEnabled(false);
    QObject::connect(back, &QPushButton::clicked, browser, &QTextBrowser::backward);
    QObject::connect(contents, &QPushButton::clicked, browser, &QTextBrowser::home);
    QObject::connect(browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    auto *buttons = new QHBoxLayout;
    for (QPushButton *button : {back, contents}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    buttons->addWidget(searchFieldFor(*browser));
    auto *column = new QVBoxLayout(window);
    column->addLayout(buttons);
    column->addWidget(browser);
    browser->setFocus();
    window->resize(QSize(manualWidth, 800).boundedTo(parent.screen()->availableSize() * 0.92));
    return window;
}

} // namespace

void showManual(QWidget &parent)
{
    const QString name = QStringLiteral("manual");
    auto *window = parent.findChild<QDialog *>(name, Qt::FindDirectChildrenOnly);
    if (!window)
        window = makeManualWindow(parent);
    window->setObjectName(name);
    window->show();
    window->raise();
    window->activateWindow();
}

} // namespace batchfetch::ui
