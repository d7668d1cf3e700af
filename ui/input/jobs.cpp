#include "input/jobs.h"

#include "common/widgets.h"

#include <QPainter>

namespace batchfetch::ui {
namespace {

constexpr int jobPadding = 12;

} // namespace

const QList<Job> &allJobs()
{
    const std::pair<QString, QStringList> indexable{QStringLiteral("expect-indexable"), {QString()}};
    static const QList<Job> jobs{
        {Text::tr("Clean a spreadsheet"),
         Text::tr("Find the dead links, and get your file back with new addresses."),
         Text::tr("Open your workbook or CSV file, or paste its cells, and press Fetch."),
         Text::tr("Click a group of the summary, and accept or replace its rows. Then press “Export updated "
                  "list”."),
         QStringLiteral("spreadsheet.md")},
        {Text::tr("Find broken links"),
         Text::tr("Crawl a site, and see on which pages to fix them."),
         Text::tr("Paste the address of the site, and press Fetch."),
         Text::tr("Click a group of the summary, and then a row, to see the pages that have the link."),
         QStringLiteral("site.md"),
         {},
         ListKind::Site},
        {Text::tr("Check a migration"),
         Text::tr("See that each old URL leads to its new page."),
         Text::tr("Open or paste your redirect map, and press Fetch. The new pages must be indexable. If the "
                  "site has not moved yet, fill in “Test on staging” under Access."),
         Text::tr("After each round of fixes, press Fetch to see what has changed."),
         QStringLiteral("migration.md"),
         {indexable},
         ListKind::RedirectMap},
        {Text::tr("Audit a sitemap"),
         Text::tr("Find entries that redirect, fail or cannot be indexed."),
         Text::tr("Paste the address of the site or of its sitemap, and press Fetch. Each page must be "
                  "indexable, and must not redirect."),
         Text::tr("“Report” writes a page that you can send to the site's owner."),
         QStringLiteral("sitemap.md"),
         {indexable, {QStringLiteral("expect-max-hops"), {QStringLiteral("0")}}},
         ListKind::Sitemap},
        {Text::tr("Check every night"),
         Text::tr("Set up a command that reports only what broke."),
         Text::tr("Open your list, and press Fetch. A failure is retried twice, and certificates must last "
                  "14 more days."),
         Text::tr("To schedule this check, choose File > Save Run As, and then Batch > Copy as Command."),
         QStringLiteral("nightly.md"),
         {{QStringLiteral("retries"), {QStringLiteral("2")}},
          {QStringLiteral("expect-cert-days"), {QStringLiteral("14")}}}},
    };
    return jobs;
}

JobButton::JobButton(const Job &job)
{
    setText(job.title);
    setAccessibleName(job.title);
    setAccessibleDescription(job.purpose);
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QSize JobButton::sizeHint() const
{
    return {fontMetrics().horizontalAdvance(u'0') * 30, fontMetrics().height() * 4 + 2 * jobPadding};
}

void JobButton::paintEvent(QPaintEvent * /*event*/)
{
    const QColor accent = palette().color(QPalette::Active, QPalette::Highlight);
    const QRectF frame = QRectF(rect()).adjusted(1, 1, -1, -1);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isChecked() || hasFocus() || underMouse()
                       ? QPen(accent, hasFocus() ? 2 : 1)
                       : QPen(withAlpha(palette().color(QPalette::Text), 50)));
    painter.setBrush(isChecked() ? withAlpha(accent, 45) : palette().color(QPalette::Base));
    painter.drawRoundedRect(frame, 6, 6);

    const QRect inner = rect().adjusted(jobPadding, jobPadding, -jobPadding, 0);
    painter.setPen(mutedText(palette()));
    painter.drawText(inner.adjusted(0, fontMetrics().height() + 4, 0, 0), Qt::TextWordWrap,
                     accessibleDescription());
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(inner, Qt::TextSingleLine,
                     isChecked() ? QString(QStringLiteral("✓ ") + text()) : text());
}

} // namespace batchfetch::ui
