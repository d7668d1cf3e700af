#include "results/details_pane.h"

#include "base/text.h"
#include "checks/page/page_decoder.h"
#include "common/widgets.h"
#include "runs/compare/difference.h"
#include "system/files.h"

#include <QBuffer>
#include <QFileInfo>
#include <QFontDatabase>
#include <QImageReader>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBrowser>
#include <QToolButton>
#include <QVBoxLayout>

namespace batchfetch::ui {
namespace {

constexpr qsizetype maxValueLength = 4000;

QTextEdit *readOnlyText(const QString &name)
{
    auto *text = new QTextBrowser;
    text->setAccessibleName(name);
    text->setUndoRedoEnabled(false);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard |
                                  Qt::LinksAccessibleByMouse);
    text->setOpenLinks(false);
    QObject::connect(text, &QTextBrowser::anchorClicked, text,
                     [](const QUrl &link) { openInBrowser(link.toString(QUrl::FullyEncoded)); });
    text->setFrameShape(QFrame::NoFrame);
    text->document()->setDocumentMargin(8);
    return text;
}

/// Adds a line with a caption, and returns the cursor for its value. Text that is inserted through a cursor
/// is never interpreted as HTML.
QTextCursor beginEntry(QTextEdit &pane, const QString &caption, int captionWidth)
{
    QTextCursor cursor(pane.document());
    cursor.movePosition(QTextCursor::End);
    // A hanging indent puts the value beside its caption, which suits a wide, low pane.
    const int indent = pane.fontMetrics().horizontalAdvance(u'0') * captionWidth;
    QTextBlockFormat hanging;
    hanging.setLeftMargin(indent);
    hanging.setTextIndent(-indent);
    hanging.setBottomMargin(2);
    hanging.setTabPositions({{double(indent), QTextOption::LeftTab}});
    if (cursor.atStart())
        cursor.setBlockFormat(hanging);
    else
        cursor.insertBlock(hanging);
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    cursor.insertText(excerpt(caption), bold);
    cursor.insertText(QStringLiteral("\t"), QTextCharFormat());
    return cursor;
}

void addEntry(QTextEdit &pane, const QString &caption, const QString &value)
{
    if (!value.isEmpty())
        beginEntry(pane, caption, 21).insertText(excerpt(value, maxValueLength), QTextCharFormat());
}

void addLink(QTextEdit &pane, const QString &caption, const QString &url)
{
    QTextCharFormat link;
    link.setAnchor(true);
    link.setAnchorHref(url);
    link.setFontUnderline(true);
    link.setForeground(verdictColour(Verdict::Redirected, pane.palette()));
    if (!url.isEmpty())
        beginEntry(pane, caption, 21).insertText(excerpt(url, maxValueLength), link);
}

void addLinkingPages(QTextEdit &pane, const Row &row)
{
    if (!row.links)
        return;
    addEntry(pane, DetailsPane::tr("Link text"), row.links->text);
    // While a run goes on, only the page on which the row was found is known.
    const QStringList pages =
        row.linkingPages.isEmpty() && row.links->pageCount > 0 ? QStringList{row.source} : row.linkingPages;
    for (const QString &page : pages)
        addLink(pane, &page == &pages.first() ? DetailsPane::tr("Linked from") : QString(), page);
    addEntry(pane, {}, describeFurtherPages(row));
}

/// Shows each passage as it was and as it is, and highlights the words that differ.
void showPassages(QTextEdit &pane, const QList<ChangedPassage> &passages)
{
    constexpr qsizetype maxShown = 100;
    constexpr qsizetype context = 300;
    pane.clear();
    for (const ChangedPassage &passage : passages.mid(0, maxShown)) {
        const auto shared = passage.sharedEnds();
        const auto add = [&](const QString &caption, QStringView text, Verdict colourOf) {
            if (text.isEmpty())
                return;
            QTextCharFormat highlight;
            highlight.setBackground(withAlpha(verdictColour(colourOf, pane.palette()), 60));
            QTextCursor cursor = beginEntry(pane, caption, 10);
            cursor.insertText((shared.first > context ? QStringLiteral("…") : QString()) +
                                  printable(text.first(shared.first).right(context)),
                              {});
            cursor.insertText(excerpt(text.sliced(shared.first).chopped(shared.second), maxValueLength),
                              highlight);
            cursor.insertText(excerpt(text.last(shared.second), context), {});
        };
        add(passage.after.isEmpty() ? DetailsPane::tr("Removed") : DetailsPane::tr("Before"), passage.before,
            Verdict::Broken);
        add(passage.before.isEmpty() ? DetailsPane::tr("Added") : DetailsPane::tr("Now"), passage.after,
            Verdict::Ok);
    }
    if (passages.size() > maxShown)
        addEntry(pane, DetailsPane::tr("Passages left out"), formatCount(passages.size() - maxShown));
    pane.moveCursor(QTextCursor::Start);
}

QString joined(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(u" · ");
}

QString describePhases(const FetchResult &facts)
{
    const auto phase = [](const QString &text, std::optional<std::chrono::milliseconds> time) {
        return time ? text.arg(formatCount(time->count())) : QString();
    };
    const bool isReused = facts.connectTime && facts.connectTime->count() == 0;
    return joined({phase(DetailsPane::tr("lookup %1 ms"), facts.dnsTime),
                   isReused ? DetailsPane::tr("connection reused")
                            : phase(DetailsPane::tr("connect %1 ms"), facts.connectTime),
                   phase(DetailsPane::tr("first byte %1 ms"), facts.firstByteTime)});
}

QImage imageOf(const FetchResult &result)
{
    if (!result.header("content-type").toLower().startsWith("image/"))
        return {};
    QBuffer buffer;
    buffer.setData(result.body);
    buffer.open(QIODevice::ReadOnly);
    QImageReader reader(&buffer);
    // An SVG can refer to local files, and a small file can declare a huge image.
    const QSize size = reader.size();
    if (reader.format().startsWith("svg") || qint64{size.width()} * size.height() > 16'000'000)
        return {};
    return reader.read();
}

/// Breaks long lines. A minified page is a single line, which would take seconds to lay out.
QString withShortLines(QStringView text)
{
    constexpr qsizetype maxLineLength = 1000;
    QString result;
    for (QStringView line : text.tokenize(u'\n')) {
        do {
            result += printable(line.left(maxLineLength)) + u'\n';
            line = line.mid(maxLineLength);
        } while (!line.isEmpty());
    }
    return result.chopped(1);
}

} // namespace

BodyView::BodyView(const QString &name)
    : m_note(plainLabel(tr("About the %1").arg(name.toLower()))), m_text(new QPlainTextEdit),
      m_image(new QLabel)
{
    m_note->setMargin(4);
    m_text->setAccessibleName(name);
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_image->setAccessibleName(tr("%1, an image").arg(name));
    m_image->setAlignment(Qt::AlignCenter);
    m_image->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_note);
    column->addWidget(m_text, 1);
    column->addWidget(m_image, 1);
}

void BodyView::showBody(const FetchResult &result)
{
    m_picture = imageOf(result);
    const QString text = m_picture.isNull() ? textOfBody(result) : QString();
    const bool binary = text.contains(QChar::Null);

    QString note;
    if (result.bytes == 0)
        note = tr("There is no body.");
    else if (result.body.isEmpty())
        note = tr("This body was not kept. Bodies are not saved with a run, and the window keeps only a "
                  "limited amount in memory.");
    else if (binary)
        note = tr("The body is %1 bytes that are not text.").arg(formatCount(result.bytes));
    else if (result.body.size() < result.bytes)
        note = tr("Only the first 256 KiB of %1 bytes were kept.").arg(formatCount(result.bytes));
    if (result.truncated)
        appendSentence(note, tr("The rest was not read. To read more, set “Read at most”."));
    if (!result.bodyFile.isEmpty())
        appendSentence(note, tr("Saved as %1.").arg(result.bodyFile));
    showContent(note, binary ? QString() : withShortLines(text));
}

void BodyView::showScreenshot(const RowRecord &record)
{
    // The path comes from a run file, which anybody may have made. A later run writes to the same name.
    const QFileInfo file(record.visit->screenshot);
    const QDateTime checked = QDateTime::fromString(record.fetchedAt, Qt::ISODate);
    const bool isRemote = mayNameAnotherComputer(file.filePath());
    const bool isOwn = !isRemote && file.isFile() && file.lastModified() <= checked.addSecs(2);
    m_picture = isOwn ? QImageReader(file.filePath(), "png").read() : QImage();
    QString note;
    if (m_picture.isNull()) {
        m_picture.loadFromData(record.visit->thumbnail, "jpeg");
        note = (isRemote ? tr("The picture %1 is not opened, since it is on another computer.")
                         : tr("The picture %1 is gone, or a later run has replaced it."))
                   .arg(excerpt(file.filePath()));
    }
    m_image->setToolTip(plainToolTip(file.filePath()));
    showContent(note, {});
}

void BodyView::showContent(const QString &note, const QString &text)
{
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
    m_text->setPlainText(text);
    m_text->setVisible(m_picture.isNull());
    m_image->setVisible(!m_picture.isNull());
    fitPicture();
}

void BodyView::resizeEvent(QResizeEvent * /*event*/)
{
    fitPicture();
}

void BodyView::fitPicture()
{
    const bool fits = m_picture.width() <= width() && m_picture.height() <= height();
    m_image->setPixmap(QPixmap::fromImage(
        fits ? m_picture : m_picture.scaled(size(), Qt::KeepAspectRatio, Qt::SmoothTransformation)));
}

DetailsPane::DetailsPane(QWidget *parent)
    : QTabWidget(parent), m_summary(readOnlyText(tr("About the row"))),
      m_headers(readOnlyText(tr("Response headers"))), m_body(new BodyView(tr("Body"))),
      m_screenshot(new BodyView(tr("Screenshot"))), m_changes(readOnlyText(tr("Changes of the text")))
{
    setAccessibleName(tr("Details"));
    addTab(m_summary, tr("Row"));
    addTab(m_headers, tr("Headers"));
    addTab(m_body, tr("Body"));
    addTab(m_changes, tr("Changes"));
    addTab(m_screenshot, tr("Screenshot"));
    m_headers->setPlaceholderText(tr("No headers were received."));
    QToolButton *close = flatButton(QStringLiteral("×"), tr("Close the details"),
                                    tr("Close. Double-click a row to open it again."));
    setCornerWidget(close);
    connect(close, &QToolButton::clicked, this, &DetailsPane::closeRequested);
    connect(this, &QTabWidget::currentChanged, this, &DetailsPane::showBodyIfVisible);
}

void DetailsPane::showRow(const ResultTable &table, const Row &row)
{
    const RowRecord record = row.record ? *row.record : RowRecord();
    const FetchResult &facts = record.facts;
    const auto shown =
        std::tuple(table.rows.runId(), row.index, table.rows.phase(row.index), facts.startedAt, facts.outcome,
                   table.text(row, table.column(ColumnId::Message)) + row.linkingPages.join(u' '));
    if (std::exchange(m_shown, shown) == shown)
        return;
    m_record = record;
    showSummary(table, row);
    m_headers->clear();
    for (const Header &header : facts.headers)
        addEntry(*m_headers, QString::fromUtf8(header.name), QString::fromUtf8(header.value));
    m_headers->moveCursor(QTextCursor::Start);
    showPassages(*m_changes, changedPassages(row));
    m_changes->setPlaceholderText(row.record && row.previous && hasChangedContent(*row.record, *row.previous)
                                      ? tr("The content has changed, but there is no text that shows how.")
                                      : tr("No change has been found."));
    setTabVisible(indexOf(m_changes), record.content && !record.content->watchHash.isEmpty());
    setTabVisible(indexOf(m_screenshot), record.visit && !record.visit->screenshot.isEmpty());
    showBodyIfVisible();
}

void DetailsPane::showSummary(const ResultTable &table, const Row &row)
{
    const FetchResult &facts = m_record.facts;
    const auto text = [&](ColumnId id) { return table.text(row, table.column(id)); };
    const auto add = [&](const QString &caption, const QString &value) {
        addEntry(*m_summary, caption, value);
    };
    m_summary->clear();
    const Row planned{
        .index = row.index, .url = row.url, .note = row.note, .plan = table.rows.plan(row.index)};
    const QString message =
        row.record ? text(ColumnId::Message) : toText(table.column(ColumnId::Message).value(planned));
    add(tr("Row %1: %2").arg(formatCount(row.index + 1), text(ColumnId::Verdict)),
        message.isEmpty() ? tr("Nothing to report.") : message);
    const bool isFound = table.rows.info().layout.linkRules.isFound(row.index);
    add(isFound ? tr("As linked") : tr("As typed"), row.url);
    const Replacement replacement = row.record ? decisionOn(*row.record).replacement : Replacement();
    addLink(*m_summary, tr("Replacement"), replacement.url);
    add(tr("Its check"), replacement.doubt);
    addLinkingPages(*m_summary, row);
    addLink(*m_summary, tr("Archived copy"), archiveUrl(row));
    if (planned.plan->url != row.url)
        add(facts.attempts > 0 ? tr("As sent") : tr("To be sent as"), planned.plan->url);
    for (qsizetype hop = 0; hop < facts.redirects.size(); ++hop) {
        add(tr("Redirected (%1) to").arg(facts.redirects.at(hop).status),
            facts.redirects.value(hop + 1, {facts.finalUrl}).url);
    }
    if (facts.attempts > 0) {
        add(tr("Result"),
            joined({facts.outcome == Outcome::Response ? QString() : text(ColumnId::Outcome),
                    facts.status ? tr("status %1").arg(*facts.status) : QString(),
                    text(ColumnId::ContentType), counted(facts.bytes, tr("%1 byte"), tr("%1 bytes")),
                    tr("%1 ms").arg(formatCount(facts.duration.count())),
                    counted(facts.attempts, tr("%1 attempt"), tr("%1 attempts"))}));
    }
    if (const auto &visit = m_record.visit) {
        add(tr("In the browser"),
            joined({visit->status ? tr("status %1").arg(*visit->status) : QString(), visit->url}));
    }
    if (!isFound)
        add(tr("Found at"), foundAt(row.source, row.line));
    add(tr("Cause"), text(ColumnId::Cause));
    for (const Column &column : table.columns) {
        if (column.id == ColumnId::PageTitle || column.id == ColumnId::PageFact ||
            column.id == ColumnId::Extracted || column.id == ColumnId::Sha256)
            add(column.heading, table.text(row, column));
    }
    add(tr("Address"), facts.address);
    add(tr("Phases"), describePhases(facts));
    if (facts.certificateExpiry.isValid()) {
        add(tr("Certificate"), tr("From %1, with the expiry date %2")
                                   .arg(facts.certificateIssuer, text(ColumnId::CertificateExpiry)));
    }
    if (row.previous) {
        add(tr("Previous result"),
            joined({verdictLabel(row.previous->verdict),
                    row.previous->status > 0 ? tr("status %1").arg(*row.previous->status) : QString(),
                    row.previous->finalUrl.value_or(QString())}));
    }
    qsizetype cellsLeft = 49;
    for (const Column &column : table.columns) {
        if (column.id == ColumnId::Input && cellsLeft-- > 0)
            add(column.heading, table.text(row, column));
    }
    m_summary->moveCursor(QTextCursor::Start);
}

void DetailsPane::showBodyIfVisible()
{
    if (currentWidget() == m_body)
        m_body->showBody(m_record.facts);
    if (currentWidget() == m_screenshot && m_record.visit)
        m_screenshot->showScreenshot(m_record);
}

} // namespace batchfetch::ui
