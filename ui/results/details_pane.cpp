#include "results/details_pane.h"

#include "base/text.h"
#include "common/widgets.h"
#include "results/body_view.h"

#include <QTextEdit>
#include <QToolButton>

namespace batchfetch::ui {
namespace {

constexpr qsizetype maxValueLength = 4000;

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

/// Inserts the text through a cursor, so that it is never interpreted as HTML.
void addEntry(QTextEdit &pane, const QString &caption, const QString &value)
{
    if (value.isEmpty())
        return;
    QTextCursor cursor(pane.document());
    cursor.movePosition(QTextCursor::End);
    // A hanging indent puts the value beside its caption, which suits a wide, low pane.
    const int indent = pane.fontMetrics().horizontalAdvance(u'0') * 21;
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
    cursor.insertText(u'\t' + excerpt(value, maxValueLength), QTextCharFormat());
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

} // namespace

DetailsPane::DetailsPane(QWidget *parent)
    : QTabWidget(parent), m_summary(readOnlyText(tr("About the row"))),
      m_headers(readOnlyText(tr("Response headers"))), m_body(new BodyView)
{
    setAccessibleName(tr("Details"));
    addTab(m_summary, tr("Row"));
    addTab(m_headers, tr("Headers"));
    addTab(m_body, tr("Body"));
    m_headers->setPlaceholderText(tr("No headers were received."));
    QToolButton *close = flatButton(QStringLiteral("×"), tr("Close the details"),
                                    tr("Close. Double-click a row to open it again."));
    setCornerWidget(close);
    connect(close, &QToolButton::clicked, this, &DetailsPane::closeRequested);
    connect(this, &QTabWidget::currentChanged, this, &DetailsPane::showBodyIfVisible);
}

void DetailsPane::showRow(const ResultTable &table, const Row &row)
{
    const FetchResult facts = row.record ? row.record->facts : FetchResult();
    const auto shown = std::tuple(table.rows.runId(), row.index, table.rows.phase(row.index), facts.startedAt,
                                  facts.outcome);
    if (std::exchange(m_shown, shown) == shown)
        return;
    m_result = facts;
    showSummary(table, row);
    m_headers->clear();
    for (const Header &header : std::as_const(m_result.headers))
        addEntry(*m_headers, QString::fromUtf8(header.name), QString::fromUtf8(header.value));
    m_headers->moveCursor(QTextCursor::Start);
    showBodyIfVisible();
}

void DetailsPane::showSummary(const ResultTable &table, const Row &row)
{
    const auto text = [&](ColumnId id) { return table.text(row, table.column(id)); };
    const auto add = [&](const QString &caption, const QString &value) {
        addEntry(*m_summary, caption, value);
    };
    m_summary->clear();
    const Row planned{
        .index = row.index, .url = row.url, .note = row.note, .plan = table.rows.plan(row.index)};
    const QString message = toText(table.column(ColumnId::Message).value(row.record ? row : planned));
    add(tr("Row %1: %2").arg(formatCount(row.index + 1), text(ColumnId::Verdict)),
        message.isEmpty() ? tr("Nothing to report.") : message);
    add(tr("As typed"), row.url);
    if (planned.plan->url != row.url)
        add(m_result.attempts > 0 ? tr("As sent") : tr("To be sent as"), planned.plan->url);
    for (qsizetype hop = 0; hop < m_result.redirects.size(); ++hop) {
        add(tr("Redirected (%1) to").arg(m_result.redirects.at(hop).status),
            m_result.redirects.value(hop + 1, {m_result.finalUrl}).url);
    }
    if (m_result.attempts > 0) {
        add(tr("Result"),
            joined({m_result.outcome == Outcome::Response ? QString() : text(ColumnId::Outcome),
                    m_result.status ? tr("status %1").arg(*m_result.status) : QString(),
                    text(ColumnId::ContentType), counted(m_result.bytes, tr("%1 byte"), tr("%1 bytes")),
                    tr("%1 ms").arg(formatCount(m_result.duration.count())),
                    counted(m_result.attempts, tr("%1 attempt"), tr("%1 attempts"))}));
    }
    add(tr("Cause"), text(ColumnId::Cause));
    for (const Column &column : table.columns) {
        if (column.id == ColumnId::PageTitle || column.id == ColumnId::PageFact)
            add(column.heading, table.text(row, column));
    }
    add(tr("Address"), m_result.address);
    add(tr("Phases"), describePhases(m_result));
    if (m_result.certificateExpiry.isValid()) {
        add(tr("Certificate"), tr("From %1, with the expiry date %2")
                                   .arg(m_result.certificateIssuer, text(ColumnId::CertificateExpiry)));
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
        m_body->showBody(m_result);
}

} // namespace batchfetch::ui
