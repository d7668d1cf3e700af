#include "input/paste_box.h"

#include "base/text.h"
#include "lists/formats/document/clipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QScopedValueRollback>

#include <numeric>

namespace batchfetch::ui {
namespace {

constexpr qsizetype maxEditableLines = 5000;
constexpr qsizetype maxEditableCharacters = 500'000;
constexpr qsizetype maxEditableLineLength = 10'000;

bool isEditable(QStringView text)
{
    if (text.size() > maxEditableCharacters)
        return false;
    for (qsizetype lines = 1; !text.isEmpty(); ++lines) {
        if (lines > maxEditableLines || takeLine(text).size() > maxEditableLineLength)
            return false;
    }
    return true;
}

QString firstLinesOf(QStringView text)
{
    QStringList lines;
    for (text = text.left(maxEditableCharacters); !text.isEmpty() && lines.size() < 100;)
        lines.append(takeLine(text).left(500).toString());
    return lines.join(u'\n') + QStringLiteral("\n…");
}

} // namespace

PasteBox::PasteBox(QWidget *parent) : QPlainTextEdit(parent)
{
    setAccessibleName(tr("URLs"));
    setPlaceholderText(tr("Paste URLs here: one per line, cells from a spreadsheet, a site's address, or "
                          "any text with links in it. You can also drop a file or a folder."));
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    setTabStopDistance(fontMetrics().averageCharWidth() * 24);
    connect(this, &QPlainTextEdit::textChanged, this, &PasteBox::onTyped);
    connect(this, &PasteBox::edited, this, &PasteBox::alignColumns, Qt::QueuedConnection);
}

void PasteBox::setText(const QString &text)
{
    m_text = text;
    const QScopedValueRollback showing(m_updating, true);
    setReadOnly(!isEditable(text));
    if (isTruncated())
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setPlainText(isTruncated() ? firstLinesOf(text) : text);
    Q_EMIT edited();
}

void PasteBox::insertFromMimeData(const QMimeData *source)
{
    if (!source)
        return;
    if (const QStringList files = localFiles(*source); !files.isEmpty()) {
        Q_EMIT filesDropped(files);
        return;
    }
    const QString pasted = textToPaste(source->text(), source->html());
    if (isAllSelected())
        Q_EMIT replacing();
    if (isTruncated()) {
        setText(isAllSelected() ? pasted : m_text + u'\n' + pasted);
    } else if (isEditable(pasted)) {
        insertPlainText(pasted);
    } else {
        const QTextCursor cursor = textCursor();
        setText(toPlainText().replace(cursor.selectionStart(),
                                      cursor.selectionEnd() - cursor.selectionStart(), pasted));
    }
}

void PasteBox::keyPressEvent(QKeyEvent *event)
{
    if (isTruncated() && event->matches(QKeySequence::Paste))
        insertFromMimeData(QGuiApplication::clipboard()->mimeData());
    else if (isTruncated() && isAllSelected() && event->matches(QKeySequence::Copy))
        QGuiApplication::clipboard()->setText(m_text);
    else if (isTruncated() && isAllSelected() &&
             (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace))
        setText({});
    else
        QPlainTextEdit::keyPressEvent(event);
}

void PasteBox::contextMenuEvent(QContextMenuEvent *event)
{
    if (!isTruncated())
        return QPlainTextEdit::contextMenuEvent(event);
    QMenu menu;
    menu.addAction(tr("&Copy the Whole List"), this,
                   [this] { QGuiApplication::clipboard()->setText(m_text); });
    menu.addAction(tr("&Paste"), this,
                   [this] { insertFromMimeData(QGuiApplication::clipboard()->mimeData()); });
    menu.addAction(tr("C&lear"), this, [this] { setText({}); });
    menu.exec(event->globalPos());
}

void PasteBox::onTyped()
{
    if (m_updating || isTruncated())
        return;
    // toPlainText() would turn the no-break spaces in the user's cells into spaces.
    m_text = document()
                 ->toRawText()
                 .replace(QChar::ParagraphSeparator, u'\n')
                 .replace(QChar::LineSeparator, u'\n');
    Q_EMIT edited();
}

/// Sets tab stops that align the cells with their headings, judging by the first lines.
void PasteBox::alignColumns()
{
    QList<qreal> stops;
    QStringView rest = QStringView(m_text).left(20'000);
    for (int lines = 0; lines < 50 && !rest.isEmpty(); ++lines) {
        const QList<QStringView> cells = takeLine(rest).split(u'\t');
        stops.resize(std::max(stops.size(), cells.size() - 1));
        for (qsizetype column = 0; column < cells.size() - 1; ++column) {
            stops[column] = std::max<qreal>(
                stops[column], fontMetrics().horizontalAdvance(cells[column].left(80).toString() +
                                                               QStringLiteral("      ")));
        }
    }
    std::partial_sum(stops.begin(), stops.end(), stops.begin());
    if (QTextOption option = document()->defaultTextOption(); option.tabArray() != stops) {
        const QScopedValueRollback showing(m_updating, true);
        option.setTabArray(stops);
        document()->setDefaultTextOption(option);
    }
}

bool PasteBox::isAllSelected() const
{
    return textCursor().selectionStart() == 0 &&
           textCursor().selectionEnd() == document()->characterCount() - 1;
}

QStringList localFiles(const QMimeData &data)
{
    QStringList paths;
    const QList<QUrl> urls = data.urls();
    for (const QUrl &url : urls) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

} // namespace batchfetch::ui
