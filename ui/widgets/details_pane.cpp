#include "widgets/details_pane.h"

#include "job/rows.h"
#include "support/text.h"
#include "widgets/body_view.h"

#include <QTextEdit>
#include <QToolButton>

namespace batchfetch::ui {
namespace {

constexpr qsizetype longestValue = 4000;

QTextEdit *readOnlyText(const QString &name)
{
    auto *text = new QTextEdit;
    text->setAccessibleName(name);
    text->setReadOnly(true);
    text->setUndoRedoEnabled(false);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    text->setFrameShape(QFrame::NoFrame);
    text->document()->setDocumentMargin(8);
    return text;
}

/// Inserted through a cursor, so that nothing in it is ever read as HTML.
void addEntry(QTextEdit &pane, const QString &caption, const QString &value)
{
    if (value.isEmpty())
        return;
    QTextCursor cursor(pane.document());
    cursor.movePosition(QTextCursor::End);
    if (!cursor.atStart()) {
        QTextBlockFormat spaced;
        spaced.setTopMargin(7);
        cursor.insertBlock(spaced);
    }
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    cursor.insertText(excerpt(caption), bold);
    cursor.insertText(QChar(QChar::LineSeparator) + excerpt(value, longestValue), QTextCharFormat());
}

} // namespace

DetailsPane::DetailsPane(QWidget *parent)
    : QTabWidget(parent), m_summary(readOnlyText(tr("Summary"))),
      m_headers(readOnlyText(tr("Response headers"))), m_body(new BodyView)
{
    setAccessibleName(tr("Details"));
    addTab(m_summary, tr("Summary"));
    addTab(m_headers, tr("Headers"));
    addTab(m_body, tr("Body"));
    m_headers->setPlaceholderText(tr("No headers were received."));
    auto *close = new QToolButton;
    close->setText(QStringLiteral("×"));
    close->setAccessibleName(tr("Close the details"));
    close->setToolTip(tr("Close. Double-click a row to open it again."));
    close->setAutoRaise(true);
    setCornerWidget(close);
    connect(close, &QToolButton::clicked, this, &DetailsPane::closeRequested);
    connect(this, &QTabWidget::currentChanged, this, &DetailsPane::showBodyIfInView);
}

void DetailsPane::showRow(const ResultTable &table, qsizetype row)
{
    const ReportRow *done = table.finished(row);
    const auto shown = std::tuple(table.list.get(), row, table.rows[row].phase, done);
    if (std::exchange(m_shown, shown) == shown)
        return;
    m_result = done ? done->result : dryRunRow(*table.list, row).result;
    showSummary(table, row);
    m_headers->clear();
    for (const Header &header : std::as_const(m_result.headers))
        addEntry(*m_headers, QString::fromUtf8(header.name), QString::fromUtf8(header.value));
    m_headers->moveCursor(QTextCursor::Start);
    showBodyIfInView();
}

void DetailsPane::showSummary(const ResultTable &table, qsizetype row)
{
    const auto text = [&](QStringView column) { return table.text(row, ResultTable::columnNamed(column)); };
    const auto add = [&](const QString &caption, const QString &value) {
        addEntry(*m_summary, caption, value);
    };
    m_summary->clear();
    const QString heading = tr("Row %1: %2").arg(formatCount(row + 1), text(u"verdict"));
    add(heading, m_result.message.isEmpty() ? tr("Nothing to report.") : m_result.message);
    add(tr("As typed"), m_result.url);
    add(m_result.attempts > 0 ? tr("As sent") : tr("To be sent as"),
        dryRunRow(*table.list, row).result.finalUrl);
    for (qsizetype hop = 0; hop < m_result.redirects.size(); ++hop) {
        add(tr("Redirected (%1) to").arg(m_result.redirects.at(hop).status),
            m_result.redirects.value(hop + 1, {m_result.finalUrl}).url);
    }
    if (m_result.attempts > 0) {
        QStringList facts{m_result.outcome == Outcome::Response ? QString() : text(u"outcome"),
                          m_result.status ? tr("status %1").arg(*m_result.status) : QString(),
                          text(u"content_type"),
                          counted(m_result.bytes, tr("%1 byte"), tr("%1 bytes")),
                          tr("%1 ms").arg(formatCount(m_result.duration.count())),
                          counted(m_result.attempts, tr("%1 attempt"), tr("%1 attempts"))};
        facts.removeAll(QString());
        add(tr("Result"), facts.join(u" · "));
    }
    constexpr qsizetype mostCells = 50;
    for (int column = ResultTable::timelineColumn() + 1;
         column < std::min(table.columns.size(), ResultTable::timelineColumn() + mostCells); ++column)
        add(table.columns[column].heading, table.text(row, column));
    m_summary->moveCursor(QTextCursor::Start);
}

void DetailsPane::showBodyIfInView()
{
    if (currentWidget() == m_body)
        m_body->showBody(m_result);
}

} // namespace batchfetch::ui
