#include "window/help.h"

#include "common/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QTreeWidget>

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
                openInBrowser(link.toString());
            else
                setSource(source().resolved(link));
        });
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl &page) {
            improveFormatting();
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
    /// The link colour of a dark palette is often too dim.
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

    /// Qt's Markdown import gives headings no anchors, and leaves too little spacing.
    void improveFormatting()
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

void showManual(QWidget &parent, const QString &page)
{
    const QString name = QStringLiteral("manual");
    auto *window = parent.findChild<QDialog *>(name, Qt::FindDirectChildrenOnly);
    if (!window)
        window = makeManualWindow(parent);
    window->setObjectName(name);
    window->show();
    if (!page.isEmpty())
        window->findChild<QTextBrowser *>()->setSource(QUrl(QLatin1String("qrc:/manual/") + page));
    window->raise();
    window->activateWindow();
}

void showKeys(QMainWindow &window)
{
    auto *list = new QTreeWidget;
    list->setAccessibleName(Text::tr("Keys"));
    list->setHeaderLabels({Text::tr("Action"), Text::tr("Key")});
    const auto labelOf = [](const QAction *action) { return action->text().remove(u'&'); };
    const QList<QAction *> menus = window.menuBar()->actions();
    for (const QAction *menu : menus) {
        auto *heading = new QTreeWidgetItem(list, {labelOf(menu)});
        const QList<QAction *> actions = menu->menu()->actions();
        for (const QAction *action : actions) {
            if (!action->shortcut().isEmpty())
                heading->addChild(new QTreeWidgetItem(
                    {labelOf(action), action->shortcut().toString(QKeySequence::NativeText)}));
        }
    }
    auto *others = new QTreeWidgetItem(list, {Text::tr("Elsewhere")});
    for (const QStringList &entry :
         {QStringList{Text::tr("Next tab"), Text::tr("Ctrl+Tab")},
          {Text::tr("Close the options, or clear the filter's text"), Text::tr("Esc")},
          {Text::tr("Copy the selected rows"), Text::tr("Ctrl+C")},
          {Text::tr("Scroll the table sideways"), Text::tr("Left, Right")},
          {Text::tr("Open a row's context menu"), Text::tr("Menu")}})
        others->addChild(new QTreeWidgetItem(entry));
    list->expandAll();
    list->resizeColumnToContents(0);

    auto *dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Text::tr("Keys"));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto *column = new QVBoxLayout(dialog);
    column->addWidget(list);
    column->addWidget(buttons);
    dialog->resize(list->columnWidth(0) + dialog->fontMetrics().averageCharWidth() * 30,
                   window.height() * 9 / 10);
    dialog->open();
}

} // namespace batchfetch::ui
